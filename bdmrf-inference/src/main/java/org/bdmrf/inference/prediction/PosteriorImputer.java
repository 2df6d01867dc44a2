package org.bdmrf.inference.prediction;

import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.inference.query.MarginalAccumulator;
import org.bdmrf.inference.sampling.FixedValues;
import org.bdmrf.inference.sampling.WeightedSampler;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.LogWeights;

/**
 * Imputes the rows in which a missing variable has observed descendants, which no node-conditional
 * takes into account.
 */
final class PosteriorImputer extends RowQuery<double[]> {
  /** The variables that are to be imputed and that have children. */
  private final BitSet parents = new BitSet();

  PosteriorImputer(PredictionData data, BitSet targets) {
    super(data);
    BlockGraph graph = model.graph();
    for (int child = 0; child < model.size(); child++) {
      for (int input : model.node(child).inputs()) {
        if (targets.get(input) && graph.blockOf(input) != graph.blockOf(child)) {
          parents.set(input);
        }
      }
    }
  }

  @Override
  BitSet getRelevantVariables() {
    return parents;
  }

  @Override
  boolean needsDraws(FixedValues evidence) {
    return evidence.findConditionedAncestors(model).intersects(parents);
  }

  /** By variable, a valid cell for each missing one. */
  @Override
  double[] computeAnswer(FixedValues evidence, WeightedSampler sampler, RandomGenerator random) {
    int[] missing =
        IntStream.range(0, model.size()).filter(v -> !evidence.observed().get(v)).toArray();
    List<MarginalAccumulator> marginals =
        MarginalAccumulator.accumulate(model, missing, sampler, DRAW_COUNT, random).marginals();
    double[] cells = new double[model.size()];
    for (int i = 0; i < missing.length; i++) {
      cells[missing[i]] =
          computePointPrediction(model.graph().variable(missing[i]), marginals.get(i));
    }
    return cells;
  }

  private static double computePointPrediction(Variable variable, MarginalAccumulator marginal) {
    int levelCount = variable.family().levels().size();
    return levelCount > 0
        ? LogWeights.argMax(marginal.probabilities(), levelCount)
        : MeasurementScale.roundToSupport(variable, marginal.computeMean());
  }
}
