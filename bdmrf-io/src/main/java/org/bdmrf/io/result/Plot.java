package org.bdmrf.io.result;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Network;
import org.bdmrf.io.figure.Figure;
import org.bdmrf.io.figure.NetworkFigure;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.report.Prose;
import org.bdmrf.io.report.SavedNetworks;

/**
 * Choices for drawing a saved result's figure again. Start from {@link #DEFAULT}.
 *
 * @param threshold edges of smaller absolute strength are left out
 * @param around if not empty, only these nodes and those within {@code depth} edges are drawn
 * @param layoutDirectory another result, whose coordinates are used
 * @param network the title of the one network to draw; "" draws all
 * @param colorBy the kind of grouping that colors the nodes; "" keeps the result's own
 */
public record Plot(
    double threshold,
    List<String> around,
    int depth,
    boolean labelsEdges,
    Optional<Path> layoutDirectory,
    String network,
    String colorBy) {
  public static final Plot DEFAULT = new Plot(0, List.of(), 1, false, Optional.empty(), "", "");

  public Plot {
    around = List.copyOf(around);
    if (!(threshold >= 0 && threshold <= 1)) {
      throw new InputException("%s must be from 0 to 1, not %s.", Setting.THRESHOLD, threshold);
    }
    if (depth < 0) {
      throw new InputException("%s must be 0 or more, not %d.", Setting.DEPTH, depth);
    }
  }

  public Plot withThreshold(double threshold) {
    return new Plot(threshold, around, depth, labelsEdges, layoutDirectory, network, colorBy);
  }

  public Plot withNeighborhood(List<String> around, int depth) {
    return new Plot(threshold, around, depth, labelsEdges, layoutDirectory, network, colorBy);
  }

  public Plot withEdgeLabels() {
    return new Plot(threshold, around, depth, true, layoutDirectory, network, colorBy);
  }

  public Plot withLayoutOf(Path directory) {
    return new Plot(
        threshold, around, depth, labelsEdges, Optional.of(directory), network, colorBy);
  }

  public Plot withNetwork(String title) {
    return new Plot(threshold, around, depth, labelsEdges, layoutDirectory, title, colorBy);
  }

  public Plot withColorBy(String kind) {
    return new Plot(threshold, around, depth, labelsEdges, layoutDirectory, network, kind);
  }

  /** Draws the result in a directory. */
  public Figure draw(Path directory) {
    SavedNetworks saved = SavedNetworks.read(directory);
    List<NetworkView> whole = selectViews(saved.series().views());
    List<NetworkView> strong =
        whole.stream()
            .map(view -> recolor(view).selectEdges(edge -> Math.abs(edge.strength()) >= threshold))
            .toList();
    if (around.isEmpty()) {
      return NetworkFigure.draw(
          strong, createLayout(strong, saved.layout()), labelsEdges, describeThreshold());
    }
    requireNames(around, whole.stream().flatMap(view -> view.network().names().stream()).toList());
    Set<String> names = findNeighborhood(strong);
    List<NetworkView> near =
        strong.stream().map(view -> view.selectNodes(names::contains)).toList();
    String note =
        "Variables within "
            + Prose.formatCount(depth, "edge")
            + " of "
            + Prose.join(around, "or")
            + ". "
            + describeThreshold();
    return NetworkFigure.draw(near, createLayout(near, Layout.ofViews(near)), labelsEdges, note);
  }

  private String describeThreshold() {
    return threshold == 0
        ? ""
        : "Edges weaker than " + NumberColumn.format(threshold) + " are left out.";
  }

  private Layout createLayout(List<NetworkView> views, Layout own) {
    List<Network> networks = views.stream().map(NetworkView::network).toList();
    if (layoutDirectory.isEmpty()) {
      return own.transferTo(networks);
    }
    Layout other = SavedNetworks.read(layoutDirectory.get()).layout();
    Set<String> placed = Set.copyOf(other.union().names());
    List<String> missing =
        networks.stream()
            .flatMap(each -> each.names().stream())
            .distinct()
            .filter(name -> !placed.contains(name))
            .toList();
    if (!missing.isEmpty()) {
      throw new InputException(
          "%s has no position for %s. Give %s a result that has every variable of this one.",
          layoutDirectory.get(), Spelling.formatNames(missing), Setting.LAYOUT);
    }
    return other.transferTo(networks);
  }

  private List<NetworkView> selectViews(List<NetworkView> views) {
    List<NetworkView> selected =
        views.stream()
            .filter(view -> network.isEmpty() || view.title().equalsIgnoreCase(network))
            .toList();
    if (selected.isEmpty()) {
      throw new InputException(
          "%s names '%s', but the result has %s.",
          Setting.NETWORK,
          network,
          views.size() == 1
              ? "only one network"
              : Spelling.formatNames(views.stream().map(NetworkView::title).toList()));
    }
    return selected;
  }

  private NetworkView recolor(NetworkView view) {
    if (!colorBy.isEmpty() && view.findGrouping(colorBy).isEmpty()) {
      throw new InputException(
          "%s names '%s', but the result has %s.",
          Setting.COLOR_BY,
          colorBy,
          Spelling.formatNames(view.groupings().stream().map(Grouping::kind).toList()));
    }
    return view.withGroupings(
        view.groupings().stream()
            .sorted(Comparator.comparing(grouping -> !grouping.kind().equals(colorBy)))
            .toList());
  }

  private Set<String> findNeighborhood(List<NetworkView> views) {
    Set<String> names = new HashSet<>(around);
    boolean hasGrown = true;
    for (int step = 0; step < depth && hasGrown; step++) {
      hasGrown =
          names.addAll(
              views.stream()
                  .flatMap(view -> view.network().edges().stream())
                  .filter(edge -> names.contains(edge.from()) || names.contains(edge.to()))
                  .flatMap(edge -> Stream.of(edge.from(), edge.to()))
                  .toList());
    }
    return names;
  }

  private static void requireNames(List<String> names, List<String> known) {
    for (String name : names) {
      if (!known.contains(name)) {
        throw new InputException(
            "%s names '%s', which is not in the network. %s",
            Setting.AROUND, name, Spelling.formatSuggestion(name, known));
      }
    }
  }
}
