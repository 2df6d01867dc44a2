package org.bdmrf.inference.learning;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.inference.autoregression.MultilevelVar;
import org.bdmrf.inference.evidence.NetworkEvidence;
import org.bdmrf.inference.factors.DepthAdjustment;
import org.bdmrf.inference.factors.LogRatios;
import org.bdmrf.inference.interaction.HigherOrderModel;
import org.bdmrf.inference.interaction.TermCandidates;
import org.bdmrf.inference.joint.JointModel;
import org.bdmrf.inference.moderation.HigherOrderTerm;
import org.bdmrf.inference.moderation.ModeratedFit;
import org.bdmrf.inference.moderation.Moderation;
import org.bdmrf.inference.onestep.OneStepEstimator;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.result.RawPath;
import org.bdmrf.inference.selection.EdgeSearch;
import org.bdmrf.inference.settings.CurvePolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.settings.PathSettings;
import org.bdmrf.inference.settings.PointerCandidates;
import org.bdmrf.inference.settings.RefitPolicy;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.solver.LassoEstimator;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.numerics.Kernels;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.jspecify.annotations.Nullable;

/** Learns block-directed Markov random fields: Yang's Algorithm 1. */
public final class Learner {
  private final Estimator estimator;
  private final Engine engine;

  /** The lasso, on every core. */
  public Learner() {
    this(new LassoEstimator(), new LocalEngine());
  }

  public Learner(Estimator estimator, Engine engine) {
    this.estimator = estimator;
    this.engine = engine;
  }

  /**
   * Has the solver's inner loops compiled on another thread. A program that fits one large table
   * ends sooner if it calls this before it reads the table.
   */
  public static void warmUp() {
    Thread thread = new Thread(Kernels::warmUp);
    thread.setDaemon(true);
    thread.start();
  }

  public Estimator estimator() {
    return estimator;
  }

  public Engine engine() {
    return engine;
  }

  /** The graph at a false discovery rate of 5%, and its model. */
  public Fit fit(Dataset data) {
    return fit(data, FitSettings.DEFAULT);
  }

  /** The estimated network, and a joint model that is built from it. */
  public Fit fit(Dataset data, FitSettings settings) {
    return fit(data, PointerCandidates.NONE, settings);
  }

  /** The same, with a hidden pointer for each of the given children whose data call for one. */
  public Fit fit(Dataset data, PointerCandidates pointers, FitSettings settings) {
    pointers.validate(data);
    return runPipeline(data, null, pointers, settings).fit().get();
  }

  /** The same, with the terms through which the weights depend on other variables. */
  public ModeratedFit fit(Dataset data, Moderation moderation, FitSettings settings) {
    Dataset arranged = moderation.arrange(data);
    PipelineResult result = runPipeline(arranged, moderation, PointerCandidates.NONE, settings);
    HigherOrderModel selected = result.conditionals().structure().selected();
    return new ModeratedFit(
        result.fit().get(), arranged, moderation, selected.interactions(), selected.description());
  }

  /** The estimate that {@link #fit} returns, without the cost of the joint model. */
  public NetworkEstimate estimate(Dataset data, FitSettings settings) {
    return runPipeline(data, null, PointerCandidates.NONE, settings).estimate();
  }

  /** What estimates resamples of the data by one Newton step, if the data and settings allow it. */
  @SuppressWarnings("exports")
  public Optional<OneStepEstimator> linearize(Dataset data, FitSettings settings) {
    if (settings.refits() == RefitPolicy.FULL
        || !(settings.selection() instanceof Selection.Fdr fdr)
        || hasLags(data)) {
      return Optional.empty();
    }
    PipelineResult result =
        runPipeline(
            data, null, PointerCandidates.NONE, settings.withPairs(PairSettings.EDGES_ONLY));
    EstimatedConditionals conditionals = result.conditionals();
    return OneStepEstimator.of(
        conditionals.data().problem().design(),
        result.search(),
        conditionals.structure().curves().getAdjustment(),
        result.estimate(),
        fdr.rate(),
        engine);
  }

  /** The stages after the estimate run only if {@code fit} is called. */
  private record PipelineResult(
      EdgeSearch search,
      EstimatedConditionals conditionals,
      NetworkEstimate estimate,
      Supplier<Fit> fit) {}

  private PipelineResult runPipeline(
      Dataset data,
      @Nullable Moderation moderation,
      PointerCandidates pointers,
      FitSettings requested) {
    // 1. Adjust the data. A curve between log-ratios would have no counterpart in the model.
    boolean hasLags = hasLags(data);
    FitSettings allowed = hasLags ? requested.withoutAdjustments() : requested;
    DepthAdjustment depth = DepthAdjustment.of(data, allowed);
    boolean isRescaled = !depth.diagnostics().isEmpty();
    FitSettings settings = depth.hasLogRatios() ? allowed.withCurves(CurvePolicy.NONE) : allowed;
    AdjustedData adjusted = AdjustedData.of(depth.data(), settings, estimator, engine);

    // 2. Select the graph, its curves, and its pointers or higher-order terms.
    Structure.Selected selection = Structure.select(adjusted, moderation, settings, engine);
    Structure structure =
        selection.structure().selectPointers(adjusted.problem(), pointers, settings, engine);
    HigherOrderModel selected = structure.selected();

    // 3. Estimate the weights, and the evidence for every pair.
    EstimatedConditionals conditionals = EstimatedConditionals.of(adjusted, structure, engine);
    NetworkEvidence evidence = conditionals.computeEvidence(selection.search(), settings, engine);
    NetworkEstimate conditional =
        conditionals.toEstimate(evidence, settings, engine).prependDiagnostics(depth.diagnostics());

    // 4. With lags, the model conditions on the present too, so the edges are an autoregression's.
    MultilevelVar autoregression =
        hasLags ? new MultilevelVar(data, requested, this::estimate, engine) : null;
    NetworkEstimate estimate =
        autoregression == null
            ? conditional
            : autoregression.replaceEdges(conditional, selected.interactions());

    Supplier<Fit> fit =
        () -> {
          // 5. Build the joint model on the table's scale, with given and latent blocks and
          // pointers.
          long seed = settings.seed();
          EstimatedConditionals modeled =
              isRescaled
                  ? refitEdges(
                      estimate,
                      selected.interactions(),
                      LogRatios.addClosures(data),
                      moderation,
                      pointers,
                      settings)
                  : conditionals;
          JointModel joint = modeled.buildJointModel(seed, engine);
          Model model =
              GivenBlocks.complete(joint.model(), data, this, seed)
                  .withPosteriorEdges(evidence.posteriorEdges().get());
          Fit completed =
              LatentBlocks.complete(
                  Fit.of(estimate, model, joint.diagnostics())
                      .withHazardRatios(modeled.estimateHazardRatios()),
                  modeled.data(),
                  this,
                  seed);
          completed =
              modeled.structure().pointers().addTo(completed, modeled.data().problem(), engine);

          // 6. Estimate the total effects of treatments.
          TotalEffects totals = new TotalEffects(this, seed);
          if (autoregression != null) {
            return totals.addToLaggedFit(
                completed.withFactors(autoregression.getFactors()), autoregression);
          }
          return moderation == null ? totals.addToFit(completed, data) : completed;
        };
    return new PipelineResult(selection.search(), conditionals, estimate, fit);
  }

  private static boolean hasLags(Dataset data) {
    return data.clusters().lagIndex().order() > 0;
  }

  /** The conditionals of some data under the edges and terms of an estimate from other data. */
  private EstimatedConditionals refitEdges(
      NetworkEstimate estimate,
      List<HigherOrderTerm> terms,
      Dataset data,
      @Nullable Moderation moderation,
      PointerCandidates pointers,
      FitSettings settings) {
    AdjustedData adjusted = AdjustedData.of(data, settings, estimator, engine);
    Structure structure = Structure.copyEdges(estimate, adjusted, engine);
    if (moderation != null) {
      TermCandidates candidates =
          TermCandidates.of(adjusted.problem().design(), moderation).retain(terms);
      structure = structure.selectTerms(adjusted.problem(), candidates, settings, engine);
    }
    return EstimatedConditionals.of(
        adjusted, structure.selectPointers(adjusted.problem(), pointers, settings, engine), engine);
  }

  /** The raw solutions of equation 32 along a sequence of penalties. */
  public RawPath path(Dataset data, PathSettings path) {
    return path(data, path, FitSettings.DEFAULT);
  }

  /** The same, under the rule, the constraints and the seed of some settings. */
  public RawPath path(Dataset data, PathSettings path, FitSettings settings) {
    AdjustedData adjusted = AdjustedData.of(data, settings.withoutAdjustments(), estimator, engine);
    return new PathTracer(adjusted.problem(), path, engine).trace();
  }
}
