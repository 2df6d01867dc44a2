package org.bdmrf.app.cli;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.bdmrf.app.FitRequest;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.settings.CurvePolicy;
import org.bdmrf.inference.settings.FactorPolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.OutlierPolicy;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.settings.RefitPolicy;
import org.bdmrf.registry.Plugins;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.selection.SelectorOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How a command that learns a network chooses its graph. */
final class FitOptions {
  @Option(
      names = "--select",
      paramLabel = "NAME[:key=value,...]",
      description =
          "Choose edges by false discovery rate (fdr, the default), extended BIC (ebic), cross-validation (cv), stability (stars) or a plugin.")
  private @Nullable String selector;

  @Option(
      names = "--fdr",
      paramLabel = "RATE",
      description = "The fraction of reported edges that may be false. Default: 0.05.")
  private @Nullable Double rate;

  @Option(
      names = "--gamma",
      paramLabel = "G",
      description = "For ebic: larger gives fewer edges. Default: 0.25.")
  private @Nullable Double gamma;

  @Option(names = "--folds", paramLabel = "K", description = "For cv. Default: 10.")
  private @Nullable Integer folds;

  @Option(
      names = "--beta",
      paramLabel = "B",
      description = "For stars: the instability allowed. Default: 0.05.")
  private @Nullable Double beta;

  @Option(names = "--subsamples", paramLabel = "N", description = "For stars. Default: 100.")
  private @Nullable Integer subsamples;

  @Option(
      names = "--lambda",
      paramLabel = "L",
      description = "A fixed penalty within blocks, in place of --select.")
  private @Nullable Double lambda;

  @Option(
      names = "--mu",
      paramLabel = "M",
      description = "A fixed penalty from parents. Default: --lambda.")
  private @Nullable Double mu;

  @Option(
      names = "--outliers",
      paramLabel = "auto|keep",
      description =
          "Whether to down-weight outlying rows and straight-lining respondents. Default: auto.")
  private OutlierPolicy outliers = OutlierPolicy.AUTO;

  @Option(
      names = "--factors",
      paramLabel = "auto|N",
      description = "Hidden factors to adjust for in each block; 0 for none. Default: auto.")
  private String factors = "auto";

  @Option(
      names = "--negligible",
      paramLabel = "R",
      description = "The strength below which a pair counts as absent. Default: 0.1.")
  private double negligibleStrength = PairSettings.DEFAULT.negligibleStrength();

  @Option(
      names = "--no-shrinkage",
      description = "Report strengths without empirical Bayes shrinkage.")
  private boolean unshrunk;

  @Option(
      names = "--curves",
      paramLabel = "auto|none",
      description = "For fdr: whether a link may be non-linear. Default: auto.")
  private CurvePolicy curves = CurvePolicy.AUTO;

  @Mixin private EstimationOptions estimation;

  FitRequest createRequest(AnalysisOptions job) {
    return createRequest(job, FitSettings.DEFAULT.refits());
  }

  FitRequest createRequest(AnalysisOptions job, RefitPolicy refits) {
    return estimation.createRequest(
        job,
        FitSettings.DEFAULT
            .withSelection(resolveSelector(job.common::plugins))
            .withCurves(curves)
            .withRefits(refits)
            .withOutliers(outliers)
            .withFactors(FactorPolicy.parse(factors))
            .withPairs(
                PairSettings.DEFAULT
                    .withNegligibleStrength(negligibleStrength)
                    .withShrinkage(!unshrunk)));
  }

  /** An option of a built-in selector, which implies that selector. */
  private record Shorthand(String option, String selector, String key, @Nullable Number value) {}

  /** Checks the options against each other; cheap enough to call before any data are read. */
  private GraphSelector resolveSelector(Supplier<Plugins> plugins) {
    Map<String, String> optionBySelector = new LinkedHashMap<>();
    Map<String, String> values = new HashMap<>();
    if (selector != null) {
      String[] parts = selector.split(":", 2);
      String name = parts[0].strip().toLowerCase(Locale.ROOT);
      optionBySelector.put(name, "--select " + name);
      values.putAll(SelectorOptions.parse(parts.length > 1 ? parts[1] : "").values());
    }
    for (Shorthand shorthand : listShorthands()) {
      if (shorthand.value() != null) {
        optionBySelector.putIfAbsent(shorthand.selector(), shorthand.option());
        if (values.put(shorthand.key(), shorthand.value().toString()) != null) {
          throw new InputException(
              "Both %s and --select set '%s'; keep one.", shorthand.option(), shorthand.key());
        }
      }
    }
    if (optionBySelector.size() > 1) {
      throw new InputException(
          "%s belong to different ways of choosing the graph; keep one.",
          String.join(" and ", optionBySelector.values()));
    }
    return optionBySelector.keySet().stream()
        .findFirst()
        .map(name ->
            plugins.get().get(GraphSelector.class, name).withOptions(new SelectorOptions(values)))
        .orElse(FitSettings.DEFAULT.selection());
  }

  private List<Shorthand> listShorthands() {
    return List.of(
        new Shorthand("--fdr", "fdr", "rate", rate),
        new Shorthand("--gamma", "ebic", "gamma", gamma),
        new Shorthand("--folds", "cv", "folds", folds),
        new Shorthand("--beta", "stars", "beta", beta),
        new Shorthand("--subsamples", "stars", "subsamples", subsamples),
        new Shorthand("--lambda", "fixed", "lambda", lambda),
        new Shorthand("--mu", "fixed", "mu", mu));
  }
}
