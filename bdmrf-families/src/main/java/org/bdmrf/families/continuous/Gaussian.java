package org.bdmrf.families.continuous;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.families.column.ColumnDistribution;
import org.bdmrf.families.column.NormalScoring;
import org.bdmrf.families.provider.BuiltInProvider;
import org.bdmrf.families.provider.SuggestionPriority;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.Suggestion;
import org.bdmrf.family.Support;
import org.bdmrf.family.Transform;
import org.bdmrf.numerics.BatchMath;

/** T(x) = x, with the normal density of mean 0 as base measure. The mean is variance × eta. */
public record Gaussian(double variance, boolean isVarianceFixed) implements QuadraticFamily {
  private static final String NAME = "gaussian";
  private static final String VARIANCE = "variance";

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public FamilyOptions options() {
    return FamilyOptions.NONE.with(VARIANCE, variance);
  }

  @Override
  public QuadraticFamily withVariance(double variance) {
    return new Gaussian(variance, isVarianceFixed);
  }

  @Override
  public Support support() {
    return Support.REALS;
  }

  @Override
  public double logBaseMeasure(double value) {
    return -(value * value / variance + Math.log(2 * Math.PI * variance)) / 2;
  }

  @Override
  public double sample(double eta, RandomGenerator random) {
    return mean(eta) + Math.sqrt(variance) * random.nextGaussian();
  }

  @Override
  public void evaluate(Moments batch) {
    double[] eta = batch.eta(0);
    double[] mean = batch.mean(0);
    double[] logPartition = batch.logPartition();
    BatchMath.scale(variance, eta, mean);
    for (int row = 0; row < eta.length; row++) {
      logPartition[row] = mean[row] * eta[row] / 2;
    }
    Arrays.fill(batch.variance(0), variance);
  }

  public static final class Provider extends BuiltInProvider {
    /** How far a given variance may lie from the column's. */
    private static final int VARIANCE_DECADES = 12;

    public Provider() {
      super(NAME, "Real numbers with a normal distribution", VARIANCE);
    }

    @Override
    public Family create(FamilyOptions options) {
      boolean given = options.has(VARIANCE);
      return new Gaussian(given ? requirePositive(options, VARIANCE) : 1, given);
    }

    @Override
    public Family estimate(ColumnProfile column, FamilyOptions given) {
      if (!(column.column() instanceof NumberColumn numbers)) {
        return create(given);
      }
      double variance = getVarianceOrOne(numbers.values(), column.weights());
      if (!NormalityScreen.isWorkable(variance)) {
        throw new InputException(
            "The numbers in column '%s' are too large or too small for the family gaussian."
                + " Change their units, or declare the column continuous.",
            column.column().name());
      }
      if (!given.has(VARIANCE)) {
        return new Gaussian(variance, false);
      }
      if (Math.abs(Math.log10(requirePositive(given, VARIANCE) / variance)) > VARIANCE_DECADES) {
        throw createOptionError(
            given,
            VARIANCE,
            String.format(
                Locale.ROOT,
                "within %d powers of ten of the column's, %.3g",
                VARIANCE_DECADES,
                variance));
      }
      return create(given);
    }

    @Override
    public Optional<Suggestion> suggest(ColumnProfile column) {
      if (!column.isNumeric()) {
        return Optional.empty();
      }
      FrequencyTable frequencies = column.getFrequencies();
      if (frequencies.values().length == 0) {
        return createSuggestion(1, Transform.NONE, "empty");
      }
      ColumnDistribution shape = new ColumnDistribution(frequencies);
      Optional<String> departure = NormalityScreen.computeDeparture(shape);
      return departure.isPresent()
          ? createSuggestion(1, NormalScoring.transform(column), departure.get())
          : createSuggestion(shape.variance(), Transform.NONE, "roughly symmetric numbers");
    }

    /** Two passes over the cells, which spare a declared column the sort that a tally needs. */
    private static double getVarianceOrOne(double[] cells, double[] weights) {
      double observed = 0;
      double sum = 0;
      double previous = 0;
      boolean varies = false;
      for (int row = 0; row < cells.length; row++) {
        double cell = cells[row];
        if (!Double.isNaN(cell)) {
          varies |= observed > 0 && cell != previous;
          previous = cell;
          sum += weights[row] * cell;
          observed += weights[row];
        }
      }
      double mean = sum / observed;
      double squares = 0;
      for (int row = 0; row < cells.length; row++) {
        double cell = cells[row];
        squares += Double.isNaN(cell) ? 0 : weights[row] * (cell - mean) * (cell - mean);
      }
      return varies ? squares / observed : 1;
    }

    private static Optional<Suggestion> createSuggestion(
        double variance, Transform transform, String reason) {
      Family family = new Gaussian(variance, false);
      return Optional.of(new Suggestion(SuggestionPriority.ANY_NUMBERS, family, transform, reason));
    }
  }
}
