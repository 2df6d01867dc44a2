package org.bdmrf.app;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Message;
import org.bdmrf.data.Table;
import org.bdmrf.inference.preparation.PreparedTable;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.io.model.RecipeFile;
import org.bdmrf.io.table.Orientation;
import org.bdmrf.io.table.TableFile;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.registry.Plugins;

/** Where a table comes from, and how it is read. Nothing is read before a call needs it. */
public final class DataSource {
  private final Function<TableReader, TableFile> source;
  private final Supplier<Recipe> recipe;
  private final Optional<Path> file;
  private final TableReader reader;

  private DataSource(
      Function<TableReader, TableFile> source,
      Supplier<Recipe> recipe,
      Optional<Path> file,
      TableReader reader) {
    this.source = source;
    this.recipe = recipe;
    this.file = file;
    this.reader = reader;
  }

  /** A file, with the recipe beside it if there is one. */
  public static DataSource of(Path file) {
    return new DataSource(
        reader -> reader.read(file),
        () -> RecipeFile.of(file),
        Optional.of(file),
        new TableReader());
  }

  /** A stream, which serves one call and is left open. Messages use the name. */
  public static DataSource of(InputStream bytes, String name) {
    return new DataSource(
        reader -> reader.read(bytes, name), () -> Recipe.NONE, Optional.empty(), new TableReader());
  }

  public static DataSource of(Table table) {
    return of(table, Recipe.NONE);
  }

  /** The result of {@link Bdmrf#prepare}, with its recipe. */
  public static DataSource of(PreparedTable prepared) {
    return of(prepared.table(), prepared.recipe());
  }

  private static DataSource of(Table table, Recipe recipe) {
    return new DataSource(
        _ -> new TableFile(table, false, List.of(), Optional.empty()),
        () -> recipe,
        Optional.empty(),
        new TableReader().withOrientation(Orientation.VARIABLES_IN_COLUMNS));
  }

  /** Sets the missing-value markers, encoding and so on of a file or a stream. */
  public DataSource withReader(TableReader reader) {
    return new DataSource(source, recipe, file, reader);
  }

  DataSource withHash() {
    return withReader(reader.withHash());
  }

  TableReader reader() {
    return reader;
  }

  boolean hasDefaultOrientation() {
    return reader.orientation() == Orientation.CHECKED;
  }

  TableFile read(Plugins plugins, RunLog log) {
    TableFile result = source.apply(reader.withPlugins(plugins));
    for (Diagnostic found : result.diagnostics()) {
      Message message = Message.of("%s: %s", result.table().source(), found.message());
      log.addDiagnostic(new Diagnostic(found.kind(), found.variables(), message));
    }
    return result;
  }

  Recipe readRecipe() {
    return recipe.get();
  }

  /** The files that an output must not replace. */
  List<Path> listFiles() {
    return file.stream().toList();
  }

  /** A report's title: the file's name without its directory. */
  String title() {
    return file.map(path -> String.valueOf(path.getFileName())).orElse("Network");
  }
}
