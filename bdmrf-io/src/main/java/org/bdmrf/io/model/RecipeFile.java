package org.bdmrf.io.model;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.bdmrf.inference.preparation.CountScale;
import org.bdmrf.inference.preparation.DepthMeasure;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.io.json.JsonReader;
import org.bdmrf.io.json.JsonValue;
import org.bdmrf.io.json.JsonWriter;
import org.bdmrf.io.json.JsonWriter.Layout;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.MemoryFiles;

/** The JSON file that holds a preparation's recipe, and lies beside the prepared table. */
public final class RecipeFile {
  private static final String FORMAT = "bdmrf-recipe";
  private static final int VERSION = 1;

  private RecipeFile() {}

  /** {@code joined.recipe.json} for {@code joined.csv}, as for {@code joined.csv.gz}. */
  public static Path beside(Path table) {
    return table.resolveSibling(stem(table) + ".recipe.json");
  }

  /** A table's name, without its directories and extension. */
  public static String stem(Path table) {
    return String.valueOf(table.getFileName()).replaceFirst("(?i)(\\.[a-z]+)?(\\.gz)?$", "");
  }

  /** The recipe beside a table, or {@link Recipe#NONE} if there is no such file. */
  public static Recipe of(Path table) {
    Path file = beside(table);
    return Files.exists(file) || MemoryFiles.findInput(file).isPresent() ? read(file) : Recipe.NONE;
  }

  public static Recipe read(Path file) {
    JsonValue root = JsonReader.read(file);
    root.requireFormat(FORMAT, VERSION);
    root.allowKeys(List.of("format", "version", "counts"));
    return new Recipe(readScales(root));
  }

  static List<CountScale> readScales(JsonValue owner) {
    return owner.get("counts").items().stream().map(RecipeFile::readScale).toList();
  }

  public static Content content(Recipe recipe) {
    return out -> write(recipe, out);
  }

  private static CountScale readScale(JsonValue scale) {
    DepthMeasure measure =
        scale.find(getKey(DepthMeasure.TOTAL)).isPresent()
            ? DepthMeasure.TOTAL
            : DepthMeasure.UPPER_QUARTILE;
    scale.allowKeys(List.of("name", "prefix", getKey(measure), "power", "genes", "reference"));
    return scale.build(() ->
        new CountScale(
            scale.get("name").text(),
            scale.get("prefix").flag(),
            scale.get("reference").texts(),
            measure,
            scale.get(getKey(measure)).number(),
            scale.get("genes").texts(),
            scale.get("power").number()));
  }

  private static String getKey(DepthMeasure measure) {
    return measure.name().toLowerCase(Locale.ROOT);
  }

  private static void write(Recipe recipe, Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out).object(Layout.LINES);
    json.key("format").text(FORMAT).key("version").number(VERSION);
    writeScales(recipe.scales(), json);
    json.end();
  }

  static void writeScales(List<CountScale> scales, JsonWriter json) throws IOException {
    json.key("counts").list(Layout.LINES);
    for (CountScale scale : scales) {
      json.object(Layout.LINES);
      json.key("name").text(scale.name()).key("prefix").flag(scale.prefixesAll());
      json.key(getKey(scale.measure())).number(scale.depth()).key("power").number(scale.power());
      json.key("genes").texts(scale.genes()).key("reference").texts(scale.reference());
      json.end();
    }
    json.end();
  }
}
