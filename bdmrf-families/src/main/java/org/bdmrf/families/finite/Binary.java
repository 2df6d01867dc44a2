package org.bdmrf.families.finite;

import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.families.provider.SuggestionPriority;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Moments;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Suggestion;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tails;
import org.bdmrf.family.Transform;
import org.bdmrf.numerics.BatchMath;

/**
 * Two levels, whose statistics are {@code low} and 1: Bernoulli's 0 and 1, or Ising's -1 and 1. The
 * log odds of the second level are (1 - low) eta.
 */
public record Binary(String name, double low, List<String> levels) implements ScalarFamily {
  private static final double LOG_TWO = Math.log(2);

  @Override
  public FamilyOptions options() {
    return FamilyOptions.NONE.with(LevelsProvider.LEVELS, levels);
  }

  @Override
  public Support support() {
    return new Support.Counts(1);
  }

  @Override
  public double statistic(double value) {
    return low + span() * value;
  }

  @Override
  public double logBaseMeasure(double value) {
    return 0;
  }

  @Override
  public Tails tails() {
    return Tails.bounded(low, 1);
  }

  @Override
  public double logPartition(double eta) {
    return Math.max(low * eta, eta) + Math.log1p(Math.exp(-span() * Math.abs(eta)));
  }

  @Override
  public double meanValue(double eta) {
    return 1 / (1 + Math.exp(-span() * eta));
  }

  @Override
  public double mean(double eta) {
    return statistic(meanValue(eta));
  }

  @Override
  public double variance(double eta) {
    double minorityProbability = meanValue(-Math.abs(eta));
    return span() * span() * minorityProbability * (1 - minorityProbability);
  }

  @Override
  public double[] naturalParameter(double[] mean) {
    double second = Math.max((mean[0] - low) / span(), LevelsProvider.MIN_PROPORTION);
    double first = Math.max((1 - mean[0]) / span(), LevelsProvider.MIN_PROPORTION);
    return new double[] {Math.log(second / first) / span()};
  }

  @Override
  public double sample(double eta, RandomGenerator random) {
    return random.nextDouble() < meanValue(eta) ? 1 : 0;
  }

  /** A(eta) is the likelier level's eta T, less the log of its probability. */
  @Override
  public void evaluate(Moments batch) {
    BatchMath.exp(-span(), batch.eta(0), batch.mean(0));
    fillFromOdds(batch.mean(0), batch.variance(0), batch.logPartition());
    BatchMath.logFromOneToTwo(batch.logPartition());
    finishLogPartition(batch.eta(0), batch.logPartition());
  }

  /** The mean arrives holding the first level's odds. */
  private void fillFromOdds(double[] mean, double[] variance, double[] twiceLikelier) {
    double lowest = low;
    double span = span();
    for (int row = 0; row < mean.length; row++) {
      double aboveLowest = span / (1 + mean[row]);
      double belowHighest = span - aboveLowest;
      mean[row] = lowest + aboveLowest;
      variance[row] = aboveLowest * belowHighest;
      twiceLikelier[row] = 1 + Math.abs(aboveLowest - belowHighest) * (1 / span);
    }
  }

  /** The result arrives holding the log of twice the likelier level's probability. */
  private void finishLogPartition(double[] eta, double[] result) {
    double middle = (1 + low) / 2;
    double halfSpan = span() / 2;
    for (int row = 0; row < result.length; row++) {
      result[row] = middle * eta[row] + halfSpan * Math.abs(eta[row]) + (LOG_TWO - result[row]);
    }
  }

  private double span() {
    return 1 - low;
  }

  abstract static class Provider extends LevelsProvider {
    private final double low;
    private final List<String> defaultLevels;

    Provider(String name, String description, double low) {
      super(name, description);
      this.low = low;
      defaultLevels = List.of(NumberColumn.format(low), "1");
    }

    @Override
    public Family create(FamilyOptions options) {
      List<String> levels = options.has(LEVELS) ? getGivenLevels(options) : defaultLevels;
      if (levels.size() != 2) {
        throw createOptionError(options, LEVELS, "a list of two names");
      }
      return new Binary(name(), low, levels);
    }

    @Override
    public Family estimate(ColumnProfile column, FamilyOptions given) {
      if (given.has(LEVELS)) {
        return create(given);
      }
      List<String> levels = findObservedLevels(column);
      if (levels.size() > 2) {
        throw new InputException(
            "Column '%s' has %d different values, starting with %s, but the family %s takes two."
                + " Correct the cells, mark some as missing with %s, or choose another family.",
            column.column().name(),
            levels.size(),
            String.join(", ", levels.subList(0, 3)),
            name(),
            Setting.MISSING_MARKERS);
      }
      return new Binary(name(), low, List.copyOf(requireTwoLevels(levels, defaultLevels)));
    }
  }

  public static final class BernoulliProvider extends Provider {
    public BernoulliProvider() {
      super("bernoulli", "Two levels, coded 0 and 1", 0);
    }

    /** A declared count or measurement may take other values in new rows, so it is not claimed. */
    @Override
    public Optional<Suggestion> suggest(ColumnProfile column) {
      int distinct = column.getFrequencies().values().length;
      boolean suits = distinct == 2 || (distinct < 2 && !column.isNumeric());
      if (!suits || column.kind() != ColumnProfile.Kind.UNKNOWN) {
        return Optional.empty();
      }
      Family family = estimate(column, FamilyOptions.NONE);
      String reason = distinct == 2 ? "two values" : "constant";
      return Optional.of(
          new Suggestion(SuggestionPriority.TWO_VALUES, family, Transform.NONE, reason));
    }
  }

  public static final class IsingProvider extends Provider {
    public IsingProvider() {
      super("ising", "Two levels, coded -1 and 1", -1);
    }
  }
}
