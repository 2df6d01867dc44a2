package org.bdmrf.app.cli;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.app.FitRequest;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.selection.EdgeRule;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What fitting and tracing a path have in common: the estimator, the rule and prior knowledge. */
final class EstimationOptions {
  @Option(
      names = "--estimator",
      paramLabel = "NAME",
      description = "Solves each node's regression. Default: lasso.")
  private @Nullable String estimator;

  @Option(
      names = "--rule",
      paramLabel = "and|or",
      description = "Whether both ends must select an undirected edge, or either. Default: and.")
  private @Nullable EdgeRule rule;

  @Option(
      names = "--require",
      paramLabel = "COLUMNS=COLUMNS",
      description = "Keep these edges, without penalty or test. Repeatable.")
  private List<String> required = new ArrayList<>();

  @Option(
      names = "--forbid",
      paramLabel = "COLUMNS=COLUMNS",
      description = "Rule these edges out. Repeatable.")
  private List<String> forbidden = new ArrayList<>();

  FitRequest createRequest(AnalysisOptions job, FitSettings settings) {
    FitRequest request =
        job.createRequest()
            .withSettings(settings.withSeed(job.common.seed()))
            .withRequiredEdges(required.toArray(String[]::new))
            .withForbiddenEdges(forbidden.toArray(String[]::new));
    request = rule == null ? request : request.withRule(rule);
    return estimator == null ? request : request.withEstimator(estimator);
  }
}
