package org.bdmrf.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;
import org.bdmrf.inference.preparation.CountPreparation;
import org.bdmrf.inference.preparation.MutationMatrix;
import org.bdmrf.inference.preparation.Part;
import org.bdmrf.inference.preparation.Preparation;
import org.bdmrf.inference.preparation.PreparedTable;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.io.table.Orientation;
import org.bdmrf.io.table.PortableText;
import org.bdmrf.io.table.TableFile;
import org.bdmrf.registry.Plugins;

/**
 * Tables to join, and how to normalize those of sequencing counts.
 *
 * @param join has the id columns and the rule for unmatched rows; the inputs are added to it
 * @param recipe that of an earlier run, to apply in place of {@code normalization}
 */
public record PreparationRequest(
    List<Input> inputs, Preparation join, CountPreparation normalization, Optional<Recipe> recipe) {
  /** Whether a table holds sequencing counts. */
  public enum Counts {
    DETECT,
    YES,
    NO
  }

  /**
   * One table. Unless its reader states an orientation, that is detected.
   *
   * @param prefixesAll whether every column takes the name as a prefix, or only duplicated ones
   */
  public record Input(String name, DataSource data, boolean prefixesAll, Counts counts) {
    /** A table whose columns are all renamed, and whose counts are detected. */
    public static Input prefixed(String name, DataSource data) {
      return new Input(name, data, true, Counts.DETECT);
    }
  }

  public PreparationRequest {
    inputs = List.copyOf(inputs);
    List<String> names = inputs.stream().map(Input::name).toList();
    if (Set.copyOf(names).size() < names.size()) {
      throw new InputException(
          "Two of the tables %s have one name. Name them, as in before=FILE.",
          Spelling.formatNames(names));
    }
    if (recipe.isPresent()
        && (!normalization.equals(CountPreparation.DEFAULT)
            || inputs.stream().anyMatch(input -> input.counts != Counts.DETECT))) {
      throw new InputException(
          "The recipe decides how counts are prepared; drop %s, %s, %s, %s and %s.",
          Setting.COUNTS, Setting.NO_COUNTS, Setting.MIN_COUNT, Setting.TOP, Setting.POWER);
    }
  }

  public static PreparationRequest of(Input... inputs) {
    return new PreparationRequest(
        List.of(inputs), new Preparation(), CountPreparation.DEFAULT, Optional.empty());
  }

  /** The files that an output must not replace. */
  public List<Path> listFiles() {
    return inputs.stream().flatMap(input -> input.data.listFiles().stream()).toList();
  }

  PreparedTable run(Plugins plugins, RunLog log) {
    List<Part> parts = inputs.stream().map(input -> readPart(input, plugins, log)).toList();
    if (!normalization.equals(CountPreparation.DEFAULT)
        && parts.stream().allMatch(part -> part.counts().isEmpty())) {
      throw new InputException(
          "%s, %s and %s apply to sequencing counts; name their table with %s.",
          Setting.MIN_COUNT, Setting.TOP, Setting.POWER, Setting.COUNTS);
    }
    Preparation preparation = recipe.map(join::following).orElse(join);
    for (Part part : parts) {
      preparation = preparation.add(part);
    }
    PreparedTable prepared = preparation.run();
    log.addLines(prepared.summary());
    return prepared;
  }

  private Part readPart(Input input, Plugins plugins, RunLog log) {
    DataSource data = input.data;
    if (data.hasDefaultOrientation()) {
      data = data.withReader(data.reader().withOrientation(Orientation.DETECTED));
    }
    TableFile file =
        data.withReader(
                data.reader().withSparseColumns().withSourceText(_ -> input.counts != Counts.YES))
            .read(plugins, log);
    boolean isMaf =
        MutationMatrix.isMaf(file.table().columns().stream().map(Column::name).toList());
    Table table =
        isMaf
            ? MutationMatrix.of(file.table(), log::addDiagnostic)
            : PortableText.restrict(file.table());
    Part part = new Part(input.name, table, input.prefixesAll, Optional.empty(), data.readRecipe());
    return switch (recipe.isPresent() || isMaf ? Counts.NO : input.counts) {
      case YES -> part.withCounts(normalization);
      case NO -> part;
      case DETECT -> part.detectCounts(normalization, file.transposed(), log::addDiagnostic);
    };
  }
}
