package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.bdmrf.app.DiaryExample;
import org.bdmrf.app.Example;
import org.bdmrf.app.SequencingExample;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Table;
import org.bdmrf.io.model.ModelWriter;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.output.OutputDirectory;
import org.bdmrf.io.output.OutputFile;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "example",
    description = "Write a small synthetic table of mutations, read counts and clinical variables.",
    footer = {
      "  bdmrf example --out table.csv",
      "  bdmrf example --rows 200 --seed 7 --out table.csv --model truth.json",
      "  bdmrf example --sequencing --out study",
      "  bdmrf example --diary 80 --out diary.csv"
    })
final class ExampleCommand implements Runnable {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The table, or with --sequencing a directory.")
  private Path out = Path.of("");

  @Option(names = "--rows", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int rows = 1000;

  @Option(
      names = "--model",
      paramLabel = "FILE",
      description = "Also write the model that the table is drawn from.")
  private @Nullable Path model;

  @Option(
      names = "--sequencing",
      description = "Write raw counts.csv, mutations.csv and samples.csv, to try prepare on.")
  private boolean sequencing;

  @Option(
      names = "--diary",
      paramLabel = "PEOPLE",
      description = "Write a two-week diary of this many people, to try --lag on.")
  private @Nullable Integer personCount;

  @Mixin private CommonOptions common;

  @Override
  public void run() {
    if (personCount != null) {
      writeDiary(personCount);
    } else if (sequencing) {
      writeRawTables();
    } else {
      writeTable();
    }
  }

  private void writeDiary(int count) {
    if (sequencing || model != null) {
      throw new InputException("--diary does not combine with --sequencing or --model; keep one.");
    }
    Table table = DiaryExample.draw(count, common.seed());
    OutputFile.at(out, List.of()).write(Csv.of(table));
    common
        .console()
        .printSummary(
            "Wrote %d prompts of %d invented people to %s.", table.rowCount(), count, out);
  }

  private void writeRawTables() {
    if (model != null) {
      throw new InputException(
          "--model does not describe the raw counts of --sequencing; drop one of the two.");
    }
    OutputDirectory directory = OutputDirectory.at(out, List.of());
    SequencingExample example =
        SequencingExample.draw(rows, common.seed(), common.plugins(), common.engine());
    directory.write(
        Map.of(
            "counts.csv", Csv.of(example.counts()),
            "mutations.csv", Csv.of(example.mutations()),
            "samples.csv", Csv.of(example.samples())));
    common
        .console()
        .printSummary(
            "Wrote counts.csv, mutations.csv and samples.csv for %d invented samples in %s.",
            rows, out);
  }

  private void writeTable() {
    OutputFile file = OutputFile.at(out, List.of());
    Table table = Example.table(rows, common.seed(), common.plugins(), common.engine());
    if (model == null) {
      file.write(Csv.of(table));
    } else {
      file.write(
          Csv.of(table),
          file.companion(model),
          text -> ModelWriter.write(Example.model(common.plugins()), text));
    }
    common
        .console()
        .printSummary(
            "Wrote %d rows of %d invented variables to %s.", rows, table.columns().size(), out);
  }
}
