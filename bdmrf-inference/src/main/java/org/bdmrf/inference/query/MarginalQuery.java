package org.bdmrf.inference.query;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.factors.FactorScores;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.query.Marginal.StateProbability;
import org.bdmrf.inference.query.MarginalAccumulator.Run;
import org.bdmrf.inference.sampling.FixedValues;
import org.bdmrf.inference.sampling.PosteriorPlanner;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.WeightedSampler;
import org.bdmrf.model.Model;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.LogWeights;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/**
 * P(x | evidence, do) for every variable. Standard errors come from the spread among independent
 * runs, so they also cover uneven weights, autocorrelation and chains that disagree.
 */
public final class MarginalQuery implements Serializable {
  /** Without evidence, the standard error of a probability is then at most 0.005. */
  public static final int DEFAULT_DRAW_COUNT = 10_000;

  private static final int RUN_COUNT = 20;
  private static final int MIN_DRAW_COUNT = 1000;

  /** The standard error above which an answer gets a diagnostic. */
  private static final double MAX_ERROR = 0.05;

  private final Factorization model;
  private final FixedValues fixed;
  private final int[] variables;
  private final WeightedSampler sampler;
  private final int drawCount;
  private final long seed;

  /**
   * @throws InputException if the model cannot be shown to normalize, or its chains do not mix
   */
  public MarginalQuery(Model source, SimulationSettings settings, int drawCount) {
    if (drawCount < MIN_DRAW_COUNT) {
      throw new InputException(
          "%s must be at least %d, not %d.", Setting.DRAWS, MIN_DRAW_COUNT, drawCount);
    }
    this.drawCount = drawCount;
    model = new Factorization(source);
    Normalizability.of(model).requireNormalizable();
    seed = settings.seed();
    fixed = FixedValues.of(model, settings);
    Set<String> latent = FactorScores.findLatentNames(source);
    variables =
        IntStream.range(0, model.size()).filter(i -> !latent.contains(model.name(i))).toArray();
    sampler =
        new PosteriorPlanner(model, settings.sampler())
            .plan(fixed, drawCount, Seeds.stream(seed, 0));
  }

  public PosteriorMarginals run(Engine engine) {
    List<Task<MarginalQuery, Run>> tasks = new ArrayList<>();
    for (int i = 0;
        i < (sampler.method() == WeightedSampler.Method.ENUMERATION ? 1 : RUN_COUNT);
        i++) {
      int index = i;
      tasks.add(query -> query.runSampler(index));
    }
    List<Run> runs = engine.map("Querying", this, tasks);
    double[] weights = runs.stream().mapToDouble(Run::logWeight).toArray();
    if (!Double.isFinite(LogWeights.normalize(weights))) {
      throw new InputException(
          "The values of %s have probability 0 in the model. Check their units.",
          Setting.CONDITIONS);
    }
    List<Marginal> marginals =
        IntStream.range(0, variables.length)
            .mapToObj(i ->
                combineRuns(
                    variables[i],
                    runs.stream().map(run -> run.marginals().get(i)).toList(),
                    weights))
            .toList();
    List<Diagnostic> diagnostics = new ArrayList<>(fixed.diagnostics());
    List<String> imprecise =
        marginals.stream()
            .filter(marginal -> marginal.computeMaxError() > MAX_ERROR)
            .map(Marginal::variable)
            .toList();
    if (!imprecise.isEmpty()) {
      diagnostics.add(
          Diagnostic.of(
                  Diagnostic.Kind.SAMPLING_LIMITATION,
                  "The marginals of %s have standard errors above %s. Raise %s.",
                  Spelling.formatNames(imprecise),
                  MAX_ERROR,
                  Setting.DRAWS)
              .withVariables(imprecise));
    }
    return new PosteriorMarginals(marginals, sampler.method(), diagnostics);
  }

  private Run runSampler(int index) {
    return MarginalAccumulator.accumulate(
        model, variables, sampler, drawCount / RUN_COUNT, Seeds.stream(seed, 1, index));
  }

  private Marginal combineRuns(int index, List<MarginalAccumulator> runs, double[] weights) {
    Variable variable = model.graph().variable(index);
    MarginalAccumulator pooled = new MarginalAccumulator(variable);
    double total = 0;
    for (int i = 0; i < weights.length; i++) {
      total += weights[i];
      pooled.add(runs.get(i), total > 0 ? weights[i] / total : 0);
    }
    List<String> names = pooled.listStates();
    List<StateProbability> states =
        IntStream.range(0, names.size())
            .mapToObj(i ->
                new StateProbability(
                    names.get(i),
                    pooled.probabilities()[i],
                    computeStandardError(run -> run.probabilities()[i], pooled, runs, weights)))
            .toList();
    if (!variable.family().levels().isEmpty()) {
      return new Marginal(variable.name(), states, Double.NaN, Double.NaN, Double.NaN);
    }
    if (!Double.isFinite(pooled.variance())) {
      throw new InputException(
          "The variance of '%s' is too large for a double. Lower its intercept or its weights.",
          variable.name());
    }
    return new Marginal(
        variable.name(),
        states,
        fixed.numbers().getOrDefault(index, pooled.computeMean()),
        Math.sqrt(pooled.variance()),
        computeStandardError(MarginalAccumulator::computeMean, pooled, runs, weights));
  }

  /** That of a ratio estimator: n / (n - 1) × Σ w² (estimate - pooled estimate)². */
  private static double computeStandardError(
      ToDoubleFunction<MarginalAccumulator> estimate,
      MarginalAccumulator pooled,
      List<MarginalAccumulator> runs,
      double[] weights) {
    double center = estimate.applyAsDouble(pooled);
    double squares = 0;
    for (int i = 0; i < weights.length; i++) {
      squares += Math.pow(weights[i] * (estimate.applyAsDouble(runs.get(i)) - center), 2);
    }
    return Math.sqrt(squares * weights.length / Math.max(1, weights.length - 1));
  }
}
