package org.bdmrf.inference.solver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.family.Signs;

/**
 * The scores of all a node's predictors at the last scan, which decide the predictors that enter
 * the working set.
 */
final class PredictorScreen {
  /** The set at most doubles at once: of many correlated columns, few stay in the end. */
  private static final int MIN_BATCH_SIZE = 12;

  private final WorkingSet set;
  private final Design design;
  private final int blockStart;
  private final int blockEnd;

  /** For each component, the score of each column. */
  final float[][] scores;

  /** The maximum entry penalty of the predictors outside the set. */
  private Penalty maxExcluded = new Penalty(Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);

  /** The predictors outside the set that exceed the last threshold. */
  private int[] shortlist = new int[MIN_BATCH_SIZE];

  private int shortlistSize;

  /**
   * A column's entry penalty is weight × abs(score) + signWeight × score, which is 0 for a
   * forbidden sign. The weight is 1 until {@link #isKnown} says otherwise.
   */
  private final float[] weights;

  private final float[] signWeights;
  private final float[] entryPenalties;
  private final boolean[] isKnown;

  private record Violator(int predictor, double entryPenalty, double excess) {}

  PredictorScreen(DesignOperator matrix, WorkingSet set) {
    this.set = set;
    design = set.design;
    blockStart = matrix.blockStart(set.node);
    blockEnd = matrix.blockEnd(set.node);
    isKnown = new boolean[blockEnd];
    weights = new float[blockEnd];
    signWeights = new float[blockEnd];
    entryPenalties = new float[blockEnd];
    Arrays.fill(weights, 1);
    scores = new float[set.width][Design.padded(blockEnd)];
  }

  int columns() {
    return blockEnd;
  }

  void record(double[][] scanned) {
    for (int c = 0; c < scanned.length; c++) {
      for (int column = 0; column < blockEnd; column++) {
        scores[c][column] = (float) scanned[c][column];
      }
    }
  }

  /** Lists the predictors outside the set whose entry penalty exceeds the threshold. */
  int[] shortlist(Penalty threshold) {
    shortlistSize = 0;
    computeEntryPenalties(scores[0], weights, signWeights, entryPenalties);
    double parents = collect(Design.CONSTANT + 1, blockStart, threshold.mu());
    maxExcluded = new Penalty(collect(blockStart, blockEnd, threshold.lambda()), parents);
    return Arrays.copyOf(shortlist, shortlistSize);
  }

  Penalty maxExcluded() {
    return maxExcluded;
  }

  /** How far any score may move before a predictor outside the set could exceed the penalty. */
  double slack(Penalty penalty) {
    return Math.min(penalty.lambda() - maxExcluded.lambda(), penalty.mu() - maxExcluded.mu());
  }

  /**
   * Adds those of the shortlist that exceed the threshold to the set, the largest violation first.
   */
  void admit(Penalty threshold) {
    List<Violator> violators = new ArrayList<>();
    for (int i = 0; i < shortlistSize; i++) {
      double entryPenalty = entryPenalty(shortlist[i]);
      double excess = entryPenalty - threshold.of(isParent(shortlist[i]));
      if (excess > 0) {
        violators.add(new Violator(shortlist[i], entryPenalty, excess));
      } else {
        exclude(shortlist[i], entryPenalty);
      }
    }
    int batchSize = Math.max(MIN_BATCH_SIZE, set.groups);
    if (violators.size() > batchSize) {
      violators.sort((a, b) -> Double.compare(b.excess(), a.excess()));
    }
    for (int i = 0; i < violators.size(); i++) {
      Violator violator = violators.get(i);
      if (i < batchSize) {
        addToWorkingSet(violator.predictor());
      } else {
        exclude(violator.predictor(), violator.entryPenalty());
      }
    }
  }

  private boolean isParent(int predictor) {
    return design.firstColumn(predictor) < blockStart;
  }

  private void exclude(int predictor, double entryPenalty) {
    boolean parent = isParent(predictor);
    if (entryPenalty > maxExcluded.of(parent)) {
      maxExcluded =
          parent
              ? new Penalty(maxExcluded.lambda(), entryPenalty)
              : new Penalty(entryPenalty, maxExcluded.mu());
    }
  }

  /**
   * Extends the shortlist from some columns, and returns the maximum entry penalty of the others.
   */
  private double collect(int from, int to, double threshold) {
    double maxRemaining = Double.NEGATIVE_INFINITY;
    int column = from;
    // An entry penalty is the root mean square of a group's scores, so one score must reach it.
    while ((column = nextAbove(column, to, (float) maxRemaining)) < to) {
      int predictor = design.variableOf(column);
      double entryPenalty = entryPenalty(predictor);
      if (entryPenalty > threshold) {
        shortlist =
            shortlistSize < shortlist.length
                ? shortlist
                : Arrays.copyOf(shortlist, 2 * shortlistSize);
        shortlist[shortlistSize++] = predictor;
      } else if (entryPenalty > maxRemaining) {
        maxRemaining = entryPenalty;
      }
      column = design.firstColumn(predictor + 1);
    }
    return maxRemaining;
  }

  private int nextAbove(int from, int to, float level) {
    return scores.length > 1
        ? from
        : RowLoops.findAtLeast(entryPenalties, from, to, Math.nextUp(level));
  }

  /** The penalty at which a predictor would enter; 0 if its sign limit excludes it. */
  private double entryPenalty(int predictor) {
    int first = design.firstColumn(predictor);
    if (!isKnown[first]) {
      setSignLimit(
          predictor, set.contains(predictor) ? Signs.NEITHER : design.signs(set.node, predictor));
    }
    if (weights[first] < 1) {
      return applySignLimit(scores[0][first], weights[first], signWeights[first]);
    }
    double squares = 0;
    for (float[] component : scores) {
      for (int column = first; column < first + design.width(predictor); column++) {
        squares += component[column] * component[column];
      }
    }
    return Math.sqrt(squares / (set.width * design.width(predictor)));
  }

  private static void computeEntryPenalties(
      float[] scores, float[] weights, float[] signWeights, float[] entryPenalties) {
    for (int i = 0; i < entryPenalties.length; i++) {
      entryPenalties[i] = applySignLimit(scores[i], weights[i], signWeights[i]);
    }
  }

  private static float applySignLimit(float score, float weight, float signWeight) {
    return weight * Math.abs(score) + signWeight * score;
  }

  private void setSignLimit(int predictor, Signs signs) {
    float up = signs.allows(1) ? 0.5f : 0;
    float down = signs.allows(-1) ? 0.5f : 0;
    int first = design.firstColumn(predictor);
    isKnown[first] = true;
    weights[first] = up + down;
    signWeights[first] = up - down;
  }

  private void addToWorkingSet(int predictor) {
    int firstSlot = set.slots;
    set.add(predictor);
    setSignLimit(predictor, Signs.NEITHER);
    for (int slot = firstSlot; slot < set.slots; slot++) {
      for (int c = 0; c < set.width; c++) {
        set.scores[slot * set.width + c] = scores[c][set.columns[slot]];
      }
    }
  }
}
