package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bdmrf.app.study.PowerFiles;
import org.bdmrf.inference.power.PowerSettings;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.io.output.OutputDirectory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "power",
    description = "Simulate sensitivity and false discovery rate against the number of rows.",
    footer = {"  bdmrf power pilot/model.json --rows 200,500,1000,2000 --out power"})
final class PowerCommand implements Runnable {
  @Parameters(
      paramLabel = "MODEL",
      description = "The model of a pilot study, or one written by hand.")
  private Path modelFile = Path.of("");

  @Option(
      names = "--rows",
      required = true,
      split = ",",
      paramLabel = "N",
      description = "The sample sizes to simulate.")
  private List<Integer> rowCounts = new ArrayList<>();

  @Option(
      names = "--replicates",
      paramLabel = "N",
      description = "The number of tables of each size. Default: 100.")
  private int replicates = PowerSettings.DEFAULT_REPLICATES;

  @Option(
      names = "--fdr",
      paramLabel = "RATE",
      description = "The false discovery rate at which each table is fitted. Default: 0.05.")
  private double rate = new Selection.Fdr().rate();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "Where to write power.csv and power.svg.")
  private Path out = Path.of("");

  @Mixin private CommonOptions common;

  @Override
  public void run() {
    PowerSettings settings =
        new PowerSettings(
            rowCounts,
            replicates,
            FitSettings.DEFAULT.withSelection(new Selection.Fdr(rate)).withSeed(common.seed()));
    OutputDirectory output = OutputDirectory.at(out, List.of(modelFile));
    output.expecting(PowerFiles.NAMES);
    output.write(PowerFiles.of(common.bdmrf().load(modelFile).estimatePower(settings).value()));
    common.console().printSummary("Wrote %s in %s.", String.join(" and ", PowerFiles.NAMES), out);
  }
}
