package org.bdmrf.inference.query;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Family;
import org.bdmrf.family.Support;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.sampling.WeightedSampler;
import org.bdmrf.model.Variable;

/** One variable's marginal, as running weighted means (West, 1979). */
public final class MarginalAccumulator implements Serializable {
  private final Variable variable;
  private final double[] probabilities;
  private final double[] meanStatistics;
  private double mean;
  private double variance;

  /**
   * The marginals from one run of a sampler.
   *
   * @param logWeight the log of the run's total weight
   */
  public record Run(List<MarginalAccumulator> marginals, double logWeight)
      implements Serializable {}

  MarginalAccumulator(Variable variable) {
    this.variable = variable;
    Family family = variable.family();
    probabilities = new double[listStates().size()];
    meanStatistics = new double[family.period().isPresent() ? family.dimension() : 0];
  }

  /** Runs the sampler, and returns the marginals of the given variables. */
  public static Run accumulate(
      Factorization model,
      int[] variables,
      WeightedSampler sampler,
      int drawCount,
      RandomGenerator random) {
    List<MarginalAccumulator> marginals =
        Arrays.stream(variables)
            .mapToObj(index -> new MarginalAccumulator(model.graph().variable(index)))
            .toList();
    double[] logTotal = {Double.NEGATIVE_INFINITY};
    sampler.run(
        drawCount,
        random,
        (state, logWeight) -> {
          if (logWeight > Double.NEGATIVE_INFINITY) {
            double difference = Math.abs(logWeight - logTotal[0]);
            logTotal[0] = Math.max(logWeight, logTotal[0]) + Math.log1p(Math.exp(-difference));
            double fraction = Math.exp(logWeight - logTotal[0]);
            for (int i = 0; i < variables.length; i++) {
              marginals.get(i).add(state.value(variables[i]), fraction);
            }
          }
        });
    return new Run(marginals, logTotal[0]);
  }

  /** The probability of each level, grade or event status; empty for other variables. */
  public double[] probabilities() {
    return probabilities;
  }

  /** The mean, which for an angle is circular, in the user's units. */
  public double computeMean() {
    Family family = variable.family();
    if (meanStatistics.length == 0 || !Arrays.stream(meanStatistics).allMatch(Double::isFinite)) {
      return mean;
    }
    return family.predictValue(family.naturalParameter(meanStatistics)).stream()
        .map(variable.transform()::undo)
        .findAny()
        .orElse(mean);
  }

  double variance() {
    return variance;
  }

  /** The names of the states that have {@link #probabilities}. */
  List<String> listStates() {
    Family family = variable.family();
    if (family.support() instanceof Support.Grades grades) {
      return Arrays.stream(grades.values())
          .mapToObj(grade -> NumberColumn.format(variable.transform().undo(grade)))
          .toList();
    }
    return family instanceof CensoredFamily ? List.of("censored", "event") : family.levels();
  }

  /** Mixes in another marginal, which has the given fraction of the new total weight. */
  void add(MarginalAccumulator other, double fraction) {
    addMoments(other.mean, other.variance, fraction);
    for (int i = 0; i < probabilities.length; i++) {
      probabilities[i] += fraction * (other.probabilities[i] - probabilities[i]);
    }
    for (int i = 0; i < meanStatistics.length; i++) {
      meanStatistics[i] += fraction * (other.meanStatistics[i] - meanStatistics[i]);
    }
  }

  private void add(double value, double fraction) {
    Family family = variable.family();
    double number = variable.transform().undo(value);
    int index =
        family.support() instanceof Support.Grades grades ? grades.nearest(value) : (int) value;
    if (family instanceof CensoredFamily) {
      number = CensoredFamily.getTime(value);
      index = CensoredFamily.isEvent(value) ? 1 : 0;
    }
    addMoments(number, 0, fraction);
    for (int i = 0; i < probabilities.length; i++) {
      probabilities[i] += fraction * ((i == index ? 1 : 0) - probabilities[i]);
    }
    for (int i = 0; i < meanStatistics.length; i++) {
      meanStatistics[i] += fraction * (family.statistic(value, i) - meanStatistics[i]);
    }
  }

  private void addMoments(double otherMean, double otherVariance, double fraction) {
    double shift = otherMean - mean;
    mean += fraction * shift;
    variance += fraction * (otherVariance - variance + (1 - fraction) * shift * shift);
  }
}
