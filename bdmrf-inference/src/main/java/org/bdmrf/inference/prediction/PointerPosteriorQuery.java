package org.bdmrf.inference.prediction;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.PointerMixture;
import org.bdmrf.inference.sampling.FixedValues;
import org.bdmrf.inference.sampling.WeightedSampler;
import org.bdmrf.numerics.LogWeights;
import org.bdmrf.numerics.Vectors;

/**
 * The targets' probabilities, by child, where the child lacks a parent, or is missing and has
 * observed descendants. A missing target at its mean would explain no large value of the child.
 */
final class PointerPosteriorQuery extends RowQuery<Map<Integer, double[]>> {
  private final int[] children;

  PointerPosteriorQuery(PredictionData data) {
    super(data);
    children =
        IntStream.range(0, model.size()).filter(v -> model.node(v).pointer() != null).toArray();
  }

  @Override
  BitSet getRelevantVariables() {
    BitSet variables = new BitSet();
    for (int child : children) {
      variables.set(child);
      listParents(child).forEach(variables::set);
    }
    return variables;
  }

  @Override
  boolean needsDraws(FixedValues evidence) {
    return listSampledChildren(evidence, evidence.findConditionedAncestors(model)).length > 0;
  }

  @Override
  Map<Integer, double[]> computeAnswer(
      FixedValues evidence, WeightedSampler sampler, RandomGenerator random) {
    BitSet informed = evidence.findConditionedAncestors(model);
    int[] sampled = listSampledChildren(evidence, informed);
    informed.or(evidence.observed());
    List<double[][]> draws = new ArrayList<>();
    DoubleStream.Builder logWeights = DoubleStream.builder();
    sampler.run(
        DRAW_COUNT,
        random,
        (state, logWeight) -> {
          if (logWeight > Double.NEGATIVE_INFINITY) {
            logWeights.add(logWeight);
            draws.add(
                Arrays.stream(sampled)
                    .mapToObj(child -> computeProbabilities(child, state, informed.get(child)))
                    .toArray(double[][]::new));
          }
        });
    double[] weights = logWeights.build().toArray();
    LogWeights.normalize(weights);
    Map<Integer, double[]> means = new HashMap<>();
    for (int draw = 0; draw < weights.length; draw++) {
      for (int i = 0; i < sampled.length; i++) {
        double[] probabilities = draws.get(draw)[i];
        double[] mean = means.computeIfAbsent(sampled[i], _ -> new double[probabilities.length]);
        Vectors.addScaled(probabilities, weights[draw], mean);
      }
    }
    return means;
  }

  /** A drawn child that no evidence below it informs would only add Monte Carlo error. */
  private double[] computeProbabilities(int child, ModelState state, boolean isInformed) {
    PointerMixture pointer = Objects.requireNonNull(model.node(child).pointer());
    double[] logs = isInformed ? pointer.computeLogJoints(state) : pointer.computeLogPriors(state);
    LogWeights.normalize(logs);
    return logs;
  }

  private int[] listSampledChildren(FixedValues evidence, BitSet conditionedAncestors) {
    return Arrays.stream(children)
        .filter(child ->
            conditionedAncestors.get(child)
                || !listParents(child).allMatch(evidence.observed()::get))
        .toArray();
  }

  private IntStream listParents(int child) {
    return Arrays.stream(model.node(child).inputs())
        .filter(input -> model.graph().isParent(input, child));
  }
}
