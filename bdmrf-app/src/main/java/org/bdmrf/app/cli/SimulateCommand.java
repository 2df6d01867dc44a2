package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bdmrf.app.GenerativeModel;
import org.bdmrf.app.SimulationRequest;
import org.bdmrf.app.parsing.Assignments;
import org.bdmrf.data.Setting;
import org.bdmrf.io.output.OutputFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "simulate",
    description = "Draw a table of independent rows from a model.",
    footer = {
      "  bdmrf simulate fit/model.json --rows 1000 --out sample.csv",
      "  bdmrf simulate fit/model.json --rows 1000 --set smoker=yes --out smokers.csv",
      "  bdmrf simulate fit/model.json --rows 1000 --do dose=20 --out trial.csv"
    })
final class SimulateCommand implements Runnable {
  @Parameters(paramLabel = "MODEL", description = "A model file of either kind.")
  private Path modelFile = Path.of("");

  @Option(names = "--rows", required = true, paramLabel = "N", description = "How many to draw.")
  private int rows;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The table to write.")
  private Path out = Path.of("");

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Condition on a value, which also bears on its parents. Repeatable.")
  private List<String> conditions = new ArrayList<>();

  @Option(
      names = "--do",
      paramLabel = "NAME=VALUE",
      description = "Impose a value, which leaves its parents as they were. Repeatable.")
  private List<String> interventions = new ArrayList<>();

  @Option(names = "--sampler", paramLabel = "NAME", description = "Default: gibbs.")
  private String sampler = SimulationRequest.DEFAULT_SAMPLER;

  @Mixin private CommonOptions common;

  @Override
  public void run() {
    OutputFile output = OutputFile.at(out, List.of(modelFile));
    GenerativeModel model = common.bdmrf().loadAny(modelFile);
    SimulationRequest request =
        new SimulationRequest(
            rows,
            common.seed(),
            Assignments.parse(Setting.CONDITIONS, conditions, model::hasVariable),
            Assignments.parse(Setting.INTERVENTIONS, interventions, model::hasVariable),
            sampler);
    output.write(model.simulate(request).csv());
    common.console().printSummary("Wrote %,d rows to %s.", rows, out);
  }
}
