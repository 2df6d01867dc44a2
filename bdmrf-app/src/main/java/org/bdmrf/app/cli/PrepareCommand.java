package org.bdmrf.app.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.bdmrf.app.DataSource;
import org.bdmrf.app.PreparationRequest;
import org.bdmrf.app.PreparationRequest.Counts;
import org.bdmrf.app.PreparationRequest.Input;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Spelling;
import org.bdmrf.inference.preparation.CountPreparation;
import org.bdmrf.inference.preparation.Preparation;
import org.bdmrf.inference.preparation.PreparedTable;
import org.bdmrf.inference.preparation.Recipe;
import org.bdmrf.io.model.RecipeFile;
import org.bdmrf.io.result.PreparedFiles;
import org.bdmrf.io.table.Orientation;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "prepare",
    description = "Join tables on their row ids; filter and normalise sequencing counts.",
    footer = {
      "  bdmrf prepare mut=mutations.csv rna=expression.tsv --out joined.csv",
      "  bdmrf prepare clinic.xlsx reads.csv --counts reads --top 200 --out joined.csv",
      "  bdmrf prepare rna=cohort2.tsv --recipe joined.recipe.json --out new.csv"
    })
final class PrepareCommand implements Runnable {
  @Parameters(
      arity = "1..*",
      paramLabel = "[NAME=]DATA",
      description =
          "A table. With NAME=, its columns are renamed NAME_column. Without, its name is the"
              + " file's, less the extension.")
  private List<String> data = new ArrayList<>();

  @Option(names = "--out", required = true, paramLabel = "FILE", description = "The joined CSV.")
  private Path out = Path.of("");

  @Option(
      names = "--id",
      paramLabel = "COLUMN",
      description = "A column of row ids. Repeatable. Default: the one that looks like ids.")
  private List<String> ids = new ArrayList<>();

  @Option(names = "--keep-all", description = "Keep rows that some tables lack, with empty cells.")
  private boolean keepAll;

  @Option(
      names = "--transposed",
      split = ",",
      paramLabel = "NAMES",
      description = "Tables with variables in rows. Default: those whose names show it.")
  private List<String> transposed = new ArrayList<>();

  @Option(
      names = "--counts",
      split = ",",
      paramLabel = "NAMES",
      description =
          "Tables of sequencing counts. Default: those with whole counts and genes in rows.")
  private List<String> counts = new ArrayList<>();

  @Option(names = "--no-counts", description = "Only join, and leave all values as they are.")
  private boolean noCounts;

  @Option(
      names = "--min-count",
      paramLabel = "X",
      description =
          "Drop genes with a lower mean count. Default: 10; in a sparse table, those with reads in under 3 samples.")
  private double minMeanCount = CountPreparation.DEFAULT_MINIMUM_MEAN;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Keep this many of the most variable genes. Default: ${DEFAULT-VALUE}.")
  private int maxGeneCount = CountPreparation.DEFAULT_MAX_GENE_COUNT;

  @Option(
      names = "--power",
      paramLabel = "X",
      description = "The power of the counts. Default: the one that makes them nearest Poisson.")
  private @Nullable Double power;

  @Option(
      names = "--recipe",
      paramLabel = "FILE",
      description =
          "Prepare counts as an earlier run did, whose .recipe.json this is. Needed to predict for"
              + " new samples.")
  private @Nullable Path recipeFile;

  @Mixin private ReadingOptions reading;
  @Mixin private CommonOptions common;

  private record Source(String name, Path file, boolean prefixesAll) {
    static Source of(String argument) {
      int separator = argument.indexOf('=');
      if (separator > 0 && !Files.exists(Path.of(argument))) {
        return new Source(
            argument.substring(0, separator), Path.of(argument.substring(separator + 1)), true);
      }
      Path file = Path.of(argument);
      return new Source(argument.equals("-") ? "input" : RecipeFile.stem(file), file, false);
    }

    boolean isAmong(List<String> names) {
      return names.contains(name) || names.contains(file.toString());
    }
  }

  @Override
  public void run() {
    List<Source> sources = data.stream().map(Source::of).toList();
    checkNames(sources);
    Preparation join = new Preparation().withIds(ids);
    PreparationRequest request =
        new PreparationRequest(
            sources.stream().map(this::createInput).toList(),
            keepAll ? join.keepingAllRows() : join,
            new CountPreparation(
                minMeanCount,
                maxGeneCount,
                power == null ? OptionalDouble.empty() : OptionalDouble.of(power)),
            Optional.ofNullable(recipeFile).map(RecipeFile::read));
    PreparedFiles files = PreparedFiles.at(out, request.listFiles());
    PreparedTable prepared = common.bdmrf().prepare(request).value();
    files.write(prepared);
    Path recipe = RecipeFile.beside(out);
    if (recipeFile == null && !prepared.recipe().equals(Recipe.NONE) && Files.exists(recipe)) {
      common.console().printSummary("Prepare later samples with --recipe %s.", recipe);
    }
  }

  private Input createInput(Source source) {
    DataSource table =
        reading.createSource(
            source.file(),
            source.isAmong(transposed) ? Orientation.VARIABLES_IN_ROWS : Orientation.CHECKED);
    Counts unlisted = noCounts || !counts.isEmpty() ? Counts.NO : Counts.DETECT;
    return new Input(
        source.name(), table, source.prefixesAll(), source.isAmong(counts) ? Counts.YES : unlisted);
  }

  private void checkNames(List<Source> sources) {
    if (noCounts && !counts.isEmpty()) {
      throw new InputException("Give --counts or --no-counts, not both.");
    }
    List<String> names = sources.stream().map(Source::name).toList();
    for (String name : Stream.concat(transposed.stream(), counts.stream()).toList()) {
      if (sources.stream().noneMatch(source -> source.isAmong(List.of(name)))) {
        throw new InputException(
            "No table is named '%s'. %s", name, Spelling.formatSuggestion(name, names));
      }
    }
  }
}
