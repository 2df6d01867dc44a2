package org.bdmrf.inference.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.inference.joint.JointModelBuilder;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.resampling.Resamples;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Dataset;
import org.bdmrf.selection.SelectionCurve;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/**
 * Chooses a bandwidth on held-out rows. At each point, a fold of the rows nearest to it is left out
 * of a fit and scored by its pseudo-likelihood. Bandwidths halve until that has twice got worse,
 * and the widest within one standard error of the best is taken.
 */
final class BandwidthSearch {
  private static final double MAX_BANDWIDTH = 0.8;
  private static final double MIN_BANDWIDTH = 0.01;
  private static final int FOLD_COUNT = 4;
  private static final int MAX_STEPS_WITHOUT_IMPROVEMENT = 2;

  private BandwidthSearch() {}

  static SelectionCurve run(
      TimeKernel kernel, double[] centers, Learner learner, FitSettings settings) {
    int[] trainingCounts =
        Resamples.Folds.stratified(kernel.data(), FOLD_COUNT, settings.seed()).copies(0);
    List<Double> bandwidths = new ArrayList<>();
    List<double[]> rowDeviances = new ArrayList<>();
    List<Double> losses = new ArrayList<>();
    int best = 0;
    for (double h = MAX_BANDWIDTH;
        h >= MIN_BANDWIDTH && losses.size() <= best + MAX_STEPS_WITHOUT_IMPROVEMENT;
        h /= 2) {
      if (!losses.isEmpty() && !TimeVarying.hasEnoughRows(kernel, centers, h)) {
        break;
      }
      List<HeldOutTask> tasks = new ArrayList<>();
      for (int point = 0; point < centers.length; point++) {
        int[] heldOut = selectHeldOutRows(kernel, trainingCounts, centers, point);
        if (heldOut.length > 0) {
          tasks.add(new HeldOutTask(centers[point], h, heldOut, learner.estimator(), settings));
        }
      }
      List<double[]> parts = learner.engine().map("Trying bandwidth " + h, kernel, tasks);
      bandwidths.add(h);
      rowDeviances.add(parts.stream().flatMapToDouble(Arrays::stream).toArray());
      losses.add(Arrays.stream(rowDeviances.get(losses.size())).sum());
      best = losses.indexOf(Collections.min(losses));
    }
    return new SelectionCurve(
        "bandwidth",
        "held-out deviance, less the widest's",
        bandwidths.stream().mapToDouble(Double::doubleValue).toArray(),
        losses.stream().mapToDouble(loss -> loss - losses.get(0)).toArray(),
        bandwidths.get(applyOneStandardErrorRule(best, rowDeviances)));
  }

  private static int applyOneStandardErrorRule(int best, List<double[]> rowDeviances) {
    for (int candidate = 0; candidate < best; candidate++) {
      double[] differences = rowDeviances.get(candidate).clone();
      Arrays.setAll(differences, row -> differences[row] - rowDeviances.get(best)[row]);
      double sum = Arrays.stream(differences).sum();
      double squares =
          Arrays.stream(differences).map(x -> Math.pow(x - sum / differences.length, 2)).sum();
      if (sum <= Math.sqrt(squares)) {
        return candidate;
      }
    }
    return best;
  }

  private static int[] selectHeldOutRows(
      TimeKernel kernel, int[] trainingCounts, double[] centers, int point) {
    double from = point == 0 ? -1 : (centers[point - 1] + centers[point]) / 2;
    double to = point == centers.length - 1 ? 2 : (centers[point] + centers[point + 1]) / 2;
    return IntStream.range(0, trainingCounts.length)
        .filter(row ->
            trainingCounts[row] == 0
                && kernel.scaledTimes()[row] >= from
                && kernel.scaledTimes()[row] < to)
        .toArray();
  }

  /** The deviance of each of some rows under a fit without them. */
  private record HeldOutTask(
      double center, double bandwidth, int[] heldOut, Estimator estimator, FitSettings settings)
      implements Task<TimeKernel, double[]> {
    @Override
    public double[] run(TimeKernel kernel) {
      int[] multiplicities = new int[kernel.data().rows()];
      Arrays.fill(multiplicities, 1);
      Arrays.stream(heldOut).forEach(row -> multiplicities[row] = 0);
      Dataset training =
          kernel.data().withWeights(kernel.computeWeights(center, bandwidth).times(multiplicities));
      NetworkEstimate estimate =
          new Learner(estimator, Engine.sequential()).estimate(training, settings);
      Dataset test = kernel.data().select(heldOut);
      Predictor predictor =
          Predictor.of(JointModelBuilder.normalize(estimate.conditionals(), training), test);
      double[] deviances = new double[heldOut.length];
      for (int node = 0; node < test.graph().size(); node++) {
        if (!test.graph().isCovariate(node) && !test.graph().isGiven(node)) {
          double[] logs = predictor.predict(node).logLikelihoods();
          for (int row = 0; row < logs.length; row++) {
            deviances[row] -=
                Double.isNaN(logs[row]) ? 0 : 2 * test.weights().values()[row] * logs[row];
          }
        }
      }
      return deviances;
    }
  }
}
