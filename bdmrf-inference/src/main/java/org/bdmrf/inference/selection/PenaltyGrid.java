package org.bdmrf.inference.selection;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.selection.SelectionCurve;

/**
 * The penalties among which EBIC, cross-validation and StARS choose. Paths follow the grid only as
 * far as their choice needs.
 */
final class PenaltyGrid {
  private static final double RATIO = 0.9;

  /** At this step a penalty is 1e-4, and no longer matters. */
  static final int LAST_STEP = 87;

  /**
   * The steps by which mu lies above lambda, or below it; the middle first, so that it wins ties.
   */
  private static final int[] MU_OFFSETS = {0, 3, -3, 6, -6};

  private PenaltyGrid() {}

  /** Step 0 leaves no edge, since no correlation exceeds 1. */
  static double getPenalty(int step) {
    return Math.pow(RATIO, step);
  }

  /** The lesser of the two penalties is that of the step. */
  static Penalty getPenalty(int step, int muOffset) {
    return new Penalty(
        getPenalty(step + Math.min(0, muOffset)), getPenalty(step - Math.max(0, muOffset)));
  }

  /** The first step at or below this number of standard errors of a correlation. */
  static int findStep(double standardErrors, double sampleSize) {
    return (int)
        Math.max(
            1,
            Math.min(
                LAST_STEP,
                Math.ceil(Math.log(standardErrors / Math.sqrt(sampleSize)) / Math.log(RATIO))));
  }

  /** The offsets of mu to try for a node. */
  static int[] getMuOffsets(NodewiseProblem problem, int node) {
    return Arrays.copyOf(MU_OFFSETS, problem.hasCandidateParent(node) ? MU_OFFSETS.length : 1);
  }

  /** The sum over nodes of a criterion at each step, with each node's last value carried on. */
  static SelectionCurve buildCurve(String criterion, List<double[]> byNode, double[] chosen) {
    int steps = byNode.stream().mapToInt(scores -> scores.length).max().orElse(0);
    double[] sums = new double[steps];
    for (double[] scores : byNode) {
      Arrays.setAll(sums, step -> sums[step] + scores[Math.min(step, scores.length - 1)]);
    }
    int finite = (int) Arrays.stream(sums).takeWhile(Double::isFinite).count();
    double[] sorted = Arrays.stream(chosen).sorted().toArray();
    double median = sorted.length == 0 ? 1 : sorted[sorted.length / 2];
    double[] penalties = IntStream.range(0, finite).mapToDouble(PenaltyGrid::getPenalty).toArray();
    return new SelectionCurve(
        "standardised penalty", criterion, penalties, Arrays.copyOf(sums, finite), median);
  }
}
