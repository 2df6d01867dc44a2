package org.bdmrf.io.report;

import static org.bdmrf.io.json.JsonWriter.Layout.INLINE;
import static org.bdmrf.io.json.JsonWriter.Layout.LINES;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.graph.Glossary;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.json.JsonReader;
import org.bdmrf.io.json.JsonValue;
import org.bdmrf.io.json.JsonWriter;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.layout.MarkSizes;
import org.bdmrf.io.layout.Region;

/** A result's networks with their layout, as {@code network.json} and the report hold them. */
public record SavedNetworks(Series series, Layout layout) {
  private static final String FORMAT = "bdmrf-network";
  private static final int VERSION = 1;

  /** Reads the file in a result's directory. */
  public static SavedNetworks read(Path directory) {
    Path file = directory.resolve(NetworkFiles.SAVED_NAME);
    if (Files.exists(directory) && !Files.exists(file)) {
      throw new InputException(
          "%s has no %s. Name the output directory of a fit, a bootstrap or a comparison.",
          directory, NetworkFiles.SAVED_NAME);
    }
    JsonValue root = JsonReader.read(file);
    root.requireFormat(FORMAT, VERSION);
    JsonValue layout = root.get("layout");
    List<String> names = layout.get("names").texts();
    List<NetworkView> views =
        root.get("views").items().stream().map(view -> readView(view, names)).toList();
    require(!views.isEmpty(), root.get("views"));
    Network union =
        new Network(
            names, views.stream().flatMap(view -> view.network().edges().stream()).toList());
    return new SavedNetworks(
        new Series(root.get("name").text(), views, root.get("ordered").flag()),
        readLayout(layout, union));
  }

  void write(JsonWriter json) throws IOException {
    json.object(LINES).key("format").text(FORMAT).key("version").number(VERSION);
    json.key("name").text(series.name()).key("ordered").flag(series.ordered());
    writeLayout(json.key("layout"));
    json.key("views").list(LINES);
    for (NetworkView view : series.views()) {
      writeView(json, view);
    }
    json.end().end();
  }

  private void writeLayout(JsonWriter json) throws IOException {
    MarkSizes scale = layout.scale();
    json.object(LINES).key("names").texts(layout.union().names());
    json.key("x").numbers(layout.x()).key("y").numbers(layout.y());
    json.key("width").number(layout.width()).key("height").number(layout.height());
    json.key("radius").number(scale.radius()).key("fontSize").number(scale.fontSize());
    json.key("maxEdgeWidth")
        .number(scale.maxEdgeWidth())
        .key("minOpacity")
        .number(scale.minOpacity());
    json.key("maxStrength").number(scale.maxStrength()).key("regions").list(LINES);
    for (Region region : layout.regions()) {
      json.object(INLINE).key("caption").text(region.caption());
      json.key("left").number(region.left()).key("top").number(region.top());
      json.key("width").number(region.width()).key("height").number(region.height()).end();
    }
    json.end().end();
  }

  private static Layout readLayout(JsonValue layout, Network union) {
    double[] x = layout.get("x").numbers();
    double[] y = layout.get("y").numbers();
    double width = layout.get("width").number();
    require(
        x.length == union.size() && y.length == union.size() && width >= 1 && width <= Layout.WIDTH,
        layout);
    MarkSizes scale =
        new MarkSizes(
            layout.get("radius").number(),
            layout.get("fontSize").number(),
            layout.get("maxEdgeWidth").number(),
            layout.get("minOpacity").number(),
            layout.get("maxStrength").number());
    List<Region> regions =
        layout.get("regions").items().stream()
            .map(region ->
                new Region(
                    region.get("caption").text(),
                    region.get("left").number(),
                    region.get("top").number(),
                    region.get("width").number(),
                    region.get("height").number()))
            .toList();
    return new Layout(union, x, y, width, layout.get("height").number(), scale, regions);
  }

  /** An edge is its ends' indexes, and 1 or 0 for whether it is directed, signed and curved. */
  private void writeView(JsonWriter json, NetworkView view) throws IOException {
    Network network = view.network();
    json.object(LINES).key("title").text(view.title());
    ColumnJson.writeIntegers(json.key("layoutIndexes"), layout.findIndexes(network));
    json.key("groupingCount").number(view.groupings().size());
    ColumnJson.writeColumns(json.key("nodeColumns"), view.nodeTable(), Glossary::getNodeEntry);
    ColumnJson.writeColumns(json.key("edgeColumns"), view.edgeTable(), Glossary::getEntry);
    writeEdges(json.key("edges"), network.edges(), network);
    json.end();
  }

  static void writeEdges(JsonWriter json, List<Edge> edges, Network nodes) throws IOException {
    json.list(INLINE);
    for (Edge edge : edges) {
      json.list(INLINE).number(nodes.indexOf(edge.from())).number(nodes.indexOf(edge.to()));
      json.number(edge.directed() ? 1 : 0)
          .number(edge.signed() ? 1 : 0)
          .number(edge.curved() ? 1 : 0)
          .end();
    }
    json.end();
  }

  private static NetworkView readView(JsonValue view, List<String> layoutNames) {
    List<String> names =
        Arrays.stream(ColumnJson.readIndexes(view.get("layoutIndexes"), 0, layoutNames.size()))
            .mapToObj(layoutNames::get)
            .toList();
    List<Column> nodeTable = ColumnJson.readColumns(view.get("nodeColumns"));
    List<Column> edgeTable = ColumnJson.readColumns(view.get("edgeColumns"));
    List<JsonValue> items = view.get("edges").items();
    int groupingCount = (int) view.get("groupingCount").number();
    require(
        groupingCount >= 1
            && groupingCount <= nodeTable.size()
            && edgeTable.size() >= 2
            && nodeTable.stream().allMatch(column -> column.size() == names.size())
            && edgeTable.stream().allMatch(column -> column.size() == items.size()),
        view);
    if (!(edgeTable.get(0) instanceof NumberColumn weights
        && edgeTable.get(1) instanceof NumberColumn strengths)) {
      throw view.createError("The first two edge columns must be numbers.");
    }
    List<Edge> edges = new ArrayList<>();
    for (JsonValue item : items) {
      int[] fields = ColumnJson.readIndexes(item, 0, Math.max(2, names.size()));
      require(fields.length == 5, item);
      int row = edges.size();
      edges.add(
          new Edge(
              names.get(fields[0]),
              names.get(fields[1]),
              fields[2] == 1,
              weights.getValue(row),
              strengths.getValue(row),
              fields[3] == 1,
              Double.NaN,
              fields[4] == 1));
    }
    return new NetworkView(
        view.get("title").text(),
        new Network(names, edges),
        nodeTable.stream()
            .limit(groupingCount)
            .map(Column::asLabels)
            .map(column -> new Grouping(column.name(), column.levels(), column.codes()))
            .toList(),
        nodeTable.subList(groupingCount, nodeTable.size()),
        edgeTable.subList(2, edgeTable.size()),
        Map.of());
  }

  private static void require(boolean isConsistent, JsonValue value) {
    if (!isConsistent) {
      throw value.createError("The sizes here do not agree. Fit again to restore the file.");
    }
  }
}
