package org.bdmrf.app.cli;

import org.bdmrf.app.FitRequest;
import org.bdmrf.inference.settings.RefitPolicy;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a fit that is repeated on resamples. */
final class ResamplingOptions {
  @Option(
      names = "--refits",
      paramLabel = "auto|full",
      description =
          "With auto, a resample takes one Newton step from the table's fit where rows allow. Default: auto.")
  private RefitPolicy refits = RefitPolicy.AUTO;

  @Mixin private FitOptions fitting;

  FitRequest createRequest(AnalysisOptions job) {
    return fitting.createRequest(job, refits);
  }
}
