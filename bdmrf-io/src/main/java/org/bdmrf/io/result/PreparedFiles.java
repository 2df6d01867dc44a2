package org.bdmrf.io.result;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.bdmrf.inference.preparation.PreparedTable;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.io.model.RecipeFile;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.output.OutputFile;

/** A prepared table, and its recipe beside it. */
public final class PreparedFiles {
  private final OutputFile table;
  private final Path recipe;

  private PreparedFiles(OutputFile table, Path recipe) {
    this.table = table;
    this.recipe = recipe;
  }

  /**
   * Checks the path and creates nothing.
   *
   * @param inputs the files that the run reads, which it must not overwrite
   */
  public static PreparedFiles at(Path file, List<Path> inputs) {
    OutputFile table = OutputFile.at(file, inputs);
    RecipeFile.of(file); // Fails rather than replace a file of that name that is no recipe.
    return new PreparedFiles(table, RecipeFile.beside(file));
  }

  /** A table without counts gets a recipe only in place of an earlier one, which would mislead. */
  public void write(PreparedTable prepared) {
    if (table.isStream() || (prepared.recipe().equals(Recipe.NONE) && !Files.exists(recipe))) {
      table.write(Csv.of(prepared.table()));
      return;
    }
    table.write(
        Csv.of(prepared.table()), table.companion(recipe), RecipeFile.content(prepared.recipe()));
  }
}
