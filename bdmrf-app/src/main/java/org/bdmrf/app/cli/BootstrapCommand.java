package org.bdmrf.app.cli;

import org.bdmrf.inference.bootstrap.BootstrapSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "bootstrap",
    description = "Fit, and resample for intervals and the stability of centralities.",
    footer = {
      "  bdmrf bootstrap table.csv --out results",
      "  bdmrf bootstrap table.csv --replicates 2500 --case-drops 0 --out results",
      "",
      "An interrupted run goes on where it stopped when the same command is given again."
    })
final class BootstrapCommand implements Runnable {
  @Mixin private AnalysisOptions job;

  @Option(
      names = "--replicates",
      paramLabel = "N",
      description = "Resamples for intervals and tests. Default: ${DEFAULT-VALUE}.")
  private int replicates = BootstrapSettings.DEFAULT_REPLICATES;

  @Option(
      names = "--case-drops",
      paramLabel = "N",
      description =
          "Subsamples at each of ten sizes, for the CS coefficient; 0 for none. Default: replicates / 10.")
  private @Nullable Integer caseDrops;

  @Mixin private ResamplingOptions fitting;

  @Override
  public void run() {
    BootstrapSettings resampling =
        caseDrops == null
            ? new BootstrapSettings(replicates)
            : new BootstrapSettings(replicates, caseDrops);
    job.common.bdmrf().bootstrap(job.createSource(), fitting.createRequest(job), resampling);
    job.printReportLocation();
  }
}
