package org.bdmrf.app.cli;

import java.util.Optional;
import org.bdmrf.app.ComparisonRequest;
import org.bdmrf.inference.comparison.GroupComparison;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "compare",
    description = "Test whether groups of rows have different networks.",
    footer = {
      "  bdmrf compare table.csv --by clin_relapse --out comparison",
      "  bdmrf compare waves.csv --by wave --paired person --covariates age --out comparison",
      "",
      "An interrupted run goes on where it stopped when the same command is given again."
    })
final class CompareCommand implements Runnable {

  @Mixin private AnalysisOptions job;

  @Option(
      names = "--by",
      required = true,
      paramLabel = "COLUMN",
      description = "Each row's group. It is no part of the networks.")
  private String by = "";

  @Option(
      names = "--paired",
      paramLabel = "COLUMN",
      description = "Each row's subject, where the same subjects are in every group.")
  private @Nullable String paired;

  @Option(names = "--permutations", paramLabel = "N", description = "Default: ${DEFAULT-VALUE}.")
  private int permutations = GroupComparison.DEFAULT_PERMUTATIONS;

  @Mixin private ResamplingOptions fitting;

  @Override
  public void run() {
    ComparisonRequest groups = new ComparisonRequest(by, Optional.ofNullable(paired), permutations);
    job.common.bdmrf().compare(job.createSource(), fitting.createRequest(job), groups);
    job.printReportLocation();
  }
}
