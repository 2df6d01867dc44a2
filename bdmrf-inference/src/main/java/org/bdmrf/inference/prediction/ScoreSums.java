package org.bdmrf.inference.prediction;

import java.io.Serializable;
import java.util.List;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.model.Variable;
import org.jspecify.annotations.Nullable;

/** The weighted sums behind one variable's scores, which add up over slices of rows. */
final class ScoreSums implements Serializable {
  private final String variable;
  private final double[] levelWeights;

  /** Whether the score is R². Ordered levels count as their indexes, as their codes would. */
  private final boolean isScale;

  /** Of an angle; otherwise NaN. */
  private final double period;

  /** Of a censored time. */
  private final @Nullable Concordance concordance;

  /** The weighted sum of the angles as unit vectors. */
  private double cosines;

  private double sines;
  private double squaredChordError;
  private int cells;
  private double weight;
  private double mean;
  private double squares;
  private double squaredError;
  private double misclassifiedWeight;
  private double logLikelihood;

  ScoreSums(Variable variable) {
    this.variable = variable.name();
    levelWeights = new double[variable.family().levels().size()];
    period = variable.family().period().orElse(Double.NaN);
    concordance = variable.family() instanceof CensoredFamily ? new Concordance() : null;
    isScale =
        concordance == null
            && (!hasLevels() || (levelWeights.length > 2 && variable.family().dimension() == 1));
  }

  static ScoreSums of(Prediction prediction, boolean withLikelihood) {
    ScoreSums sums = new ScoreSums(prediction.variable());
    double[] observed = prediction.observed();
    double[] means = sums.isScale ? prediction.means() : observed;
    double[] modes = sums.hasLevels() ? prediction.computePointPredictions() : observed;
    double[] logLikelihoods =
        withLikelihood ? prediction.logLikelihoods() : new double[observed.length];
    double total = 0;
    for (int row = 0; row < observed.length; row++) {
      double weight = prediction.weight(row);
      if (!Double.isNaN(observed[row]) && weight > 0) {
        sums.accumulate(observed[row], means[row], modes[row], weight);
        sums.logLikelihood += weight * logLikelihoods[row];
        total += weight * observed[row];
        if (sums.concordance != null) {
          sums.concordance.add(observed[row], prediction.moments().eta(0)[row], weight);
        }
      }
    }
    sums.mean = sums.cells == 0 ? 0 : total / sums.weight;
    for (int row = 0; row < observed.length; row++) {
      double deviation = observed[row] - sums.mean;
      sums.squares += Double.isNaN(deviation) ? 0 : prediction.weight(row) * deviation * deviation;
    }
    return sums;
  }

  String getVariable() {
    return variable;
  }

  /** Adds each variable's sums to its total. */
  static void addAll(List<ScoreSums> sums, List<ScoreSums> totals) {
    for (int variable = 0; variable < sums.size(); variable++) {
      totals.get(variable).add(sums.get(variable));
    }
  }

  /** Merges means and squared deviations by Chan's formula. */
  void add(ScoreSums other) {
    if (other.cells == 0) {
      return;
    }
    double shift = other.mean - mean;
    double fraction = other.weight / (weight + other.weight);
    squares += other.squares + shift * shift * weight * fraction;
    mean += shift * fraction;
    cells += other.cells;
    weight += other.weight;
    squaredError += other.squaredError;
    misclassifiedWeight += other.misclassifiedWeight;
    logLikelihood += other.logLikelihood;
    cosines += other.cosines;
    sines += other.sines;
    squaredChordError += other.squaredChordError;
    if (concordance != null && other.concordance != null) {
      concordance.addAll(other.concordance);
    }
    for (int level = 0; level < levelWeights.length; level++) {
      levelWeights[level] += other.levelWeights[level];
    }
  }

  Scores.VariableScore score() {
    return new Scores.VariableScore(
        variable,
        cells,
        concordance == null ? computeLossReduction() : concordance.computeSomersD(),
        isScale ? Math.sqrt(squaredError / weight) : Double.NaN,
        hasLevels() ? 1 - misclassifiedWeight / weight : Double.NaN,
        logLikelihood);
  }

  private double computeLossReduction() {
    double modalWeight = 0;
    for (double levelWeight : levelWeights) {
      modalWeight = Math.max(modalWeight, levelWeight);
    }
    // The loss of always guessing the most frequent level, or the mean.
    double baseline = isScale ? squares : weight - modalWeight;
    double loss = isScale ? squaredError : misclassifiedWeight;
    if (!Double.isNaN(period)) {
      baseline = 2 * (weight - Math.hypot(cosines, sines));
      loss = squaredChordError;
    }
    boolean varies = baseline > (isScale ? 1e-24 * mean * mean : 1e-12) * weight;
    return varies ? 1 - loss / baseline : Double.NaN;
  }

  private void accumulate(double observed, double predictedMean, double mode, double rowWeight) {
    cells++;
    weight += rowWeight;
    double error = observed - predictedMean;
    if (!Double.isNaN(period)) {
      error = Math.IEEEremainder(error, period);
      cosines += rowWeight * Math.cos(2 * Math.PI * observed / period);
      sines += rowWeight * Math.sin(2 * Math.PI * observed / period);
      squaredChordError += rowWeight * Math.pow(2 * Math.sin(Math.PI * error / period), 2);
    }
    squaredError += rowWeight * error * error;
    if (hasLevels()) {
      levelWeights[(int) observed] += rowWeight;
      misclassifiedWeight += observed == mode ? 0 : rowWeight;
    }
  }

  private boolean hasLevels() {
    return levelWeights.length > 0;
  }
}
