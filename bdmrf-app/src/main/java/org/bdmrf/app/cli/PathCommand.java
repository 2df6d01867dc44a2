package org.bdmrf.app.cli;

import org.bdmrf.app.FitRequest;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PathSettings;
import org.bdmrf.io.result.PathFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "path",
    description = "Write the raw node-wise lasso solutions along a sequence of penalties.",
    footer = {
      "  bdmrf path table.csv --out path",
      "  bdmrf path table.csv --lambda-max 0.5 --lambda-min 0.05 --steps 20 --at 10 --out path"
    })
final class PathCommand implements Runnable {
  @Mixin private AnalysisOptions job;

  @Option(
      names = "--lambda-max",
      paramLabel = "L",
      description = "The first penalty. Default: the least that leaves no edge.")
  private @Nullable Double lambdaMax;

  @Option(
      names = "--lambda-min",
      paramLabel = "L",
      description =
          "The last penalty. Default: 1/100 of the first, or 1/10 with more variables than rows.")
  private @Nullable Double lambdaMin;

  @Option(
      names = "--steps",
      paramLabel = "N",
      description = "The number of log-spaced penalties. Default: 50.")
  private int steps = PathSettings.DEFAULT.steps();

  @Option(
      names = "--mu-ratio",
      paramLabel = "R",
      description = "The penalty from parents over that within a block. Default: 1.")
  private double muRatio = PathSettings.DEFAULT.muRatio();

  @Option(
      names = "--at",
      paramLabel = "STEP",
      description = "The step whose coefficients are written. Default: the last.")
  private @Nullable Integer at;

  @Mixin private EstimationOptions estimation;

  @Override
  public void run() {
    PathSettings penalties = new PathSettings(lambdaMax, lambdaMin, steps, muRatio, at);
    FitRequest request = estimation.createRequest(job, FitSettings.DEFAULT);
    job.common.bdmrf().tracePath(job.createSource(), request, penalties);
    job.common
        .console()
        .printSummary("Wrote %s in %s.", String.join(" and ", PathFiles.NAMES), job.out);
  }
}
