package org.bdmrf.app.cli;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.app.FitRequest;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.time.TimeVarying;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "fit",
    description = "Learn which variables depend directly on which, and their joint model.",
    footer = {
      "  bdmrf example --out table.csv",
      "  bdmrf fit table.csv --out results",
      "  bdmrf fit table.csv --block \"mutation=mut_*\" --block \"expression=rna_*\" --out results",
      "  bdmrf fit table.csv --select ebic --covariates clin_size_mm --out results",
      "  bdmrf fit table.csv --moderators clin_size_mm --out results"
    })
final class FitCommand implements Runnable {

  @Mixin private AnalysisOptions job;

  @Option(
      names = "--held-out",
      paramLabel = "FOLDS",
      description = "Add predictability on held-out rows, which takes one more fit for each fold.")
  private @Nullable Integer folds;

  @Mixin private FitOptions fitting;

  @Option(
      names = "--moderators",
      paramLabel = "COLUMNS",
      description = "Let each edge's weight depend on these variables.")
  private List<String> moderators = new ArrayList<>();

  @Option(
      names = "--order",
      paramLabel = "K",
      description = "The most variables in a term. Default: 2, or 3 with --moderators.")
  private @Nullable Integer order;

  @Option(
      names = "--at",
      paramLabel = "COLUMN=VALUES",
      description =
          "Show the network at these values of a moderator. Default: its levels, or five percentiles.")
  private List<String> moderatorValues = new ArrayList<>();

  @Option(
      names = "--pointer",
      paramLabel = "CHILDREN=CANDIDATES",
      description =
          "Let each child depend, in each row, on just one of the candidates or on none. Which one is hidden.")
  private List<String> pointers = new ArrayList<>();

  @Option(
      names = "--time-varying",
      description = "Also learn the network at several times, from the rows near each.")
  private boolean timeVarying;

  @Option(
      names = "--points",
      paramLabel = "N",
      description = "For --time-varying: how many times. Default: 10.")
  private @Nullable Integer points;

  @Option(
      names = "--bandwidth",
      paramLabel = "H",
      description =
          "For --time-varying: the kernel's width, as a fraction of the time span. Default: chosen on held-out rows.")
  private @Nullable Double bandwidth;

  @Option(
      names = "--per-person",
      description =
          "With --lag and --person: also write each person's temporal weights, under their id.")
  private boolean perPerson;

  @Mixin private StructureOptions structure;

  @Override
  public void run() {
    if (structure.isGiven()) {
      structure.learnTables(job);
      return;
    }
    job.common.bdmrf().fit(job.createSource(), createRequest());
    job.printReportLocation();
  }

  private FitRequest createRequest() {
    FitRequest request =
        fitting
            .createRequest(job)
            .withPointers(pointers.toArray(String[]::new))
            .withModerators(moderators.toArray(String[]::new))
            .withModeratorValues(moderatorValues.toArray(String[]::new));
    if (timeVarying) {
      request = request.withTimeVarying(points == null ? TimeVarying.DEFAULT_POINTS : points);
    } else if (points != null || bandwidth != null) {
      throw new InputException("--points and --bandwidth need --time-varying.");
    }
    request = bandwidth == null ? request : request.withBandwidth(bandwidth);
    request = perPerson ? request.withPersonWeights() : request;
    request = order == null ? request : request.withOrder(order);
    return folds == null ? request : request.withHeldOutFolds(folds);
  }
}
