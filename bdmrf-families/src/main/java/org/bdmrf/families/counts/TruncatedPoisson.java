package org.bdmrf.families.counts;

import java.math.RoundingMode;
import java.util.Arrays;
import org.bdmrf.families.column.DisclosureControl;
import org.bdmrf.families.provider.BuiltInProvider;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.ReweightableFamily;
import org.bdmrf.family.ScalarFamily;

/** A Poisson restricted to the counts from 0 to a maximum: Yang's TPGM. */
public final class TruncatedPoisson extends BoundedPoisson implements ReweightableFamily {
  static final String NAME = "truncated-poisson";
  static final String MAX = "max";
  static final String WEIGHTS = "weights";

  /** Beyond this, a table has too few rows at each count to give it a weight of its own. */
  private static final int MAX_REWEIGHTABLE_COUNT = 63;

  private final double max;

  private TruncatedPoisson(double max) {
    this.max = max;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public FamilyOptions options() {
    return FamilyOptions.NONE.with(MAX, max);
  }

  @Override
  public double meanValue(double eta) {
    return mean(eta);
  }

  @Override
  public boolean isReweightable() {
    return max > 1 && max <= MAX_REWEIGHTABLE_COUNT;
  }

  @Override
  public ScalarFamily reweight(double[] logFactors) {
    double[] weights = new double[logFactors.length];
    Arrays.setAll(weights, count -> Math.exp(logBaseMeasure(count)));
    return new WeightedCounts(new WeightedCounts(weights).scaleWeights(logFactors));
  }

  @Override
  double knee() {
    return max;
  }

  @Override
  double largest() {
    return max;
  }

  @Override
  double modeBeyondKnee(double eta) {
    return max;
  }

  @Override
  double strideBeyondKnee(double eta, double mode) {
    return 1;
  }

  public static final class Provider extends BuiltInProvider {
    public Provider() {
      super(NAME, "Counts up to a maximum, with edges of either sign", MAX, WEIGHTS);
    }

    @Override
    public Family create(FamilyOptions options) {
      double max = number(options, MAX);
      if (max < 1 || max > LARGEST_BOUND || max != Math.rint(max)) {
        throw createOptionError(options, MAX, "a whole number from 1 to " + LARGEST_BOUND);
      }
      if (!options.has(WEIGHTS)) {
        return new TruncatedPoisson(max);
      }
      double[] weights = numbers(options, WEIGHTS);
      if (weights.length != max + 1 || Arrays.stream(weights).anyMatch(weight -> weight <= 0)) {
        throw createOptionError(
            options, WEIGHTS, "a number above 0 for each count from 0 to 'max'");
      }
      return new WeightedCounts(weights);
    }

    @Override
    public Family estimate(ColumnProfile column, FamilyOptions given) {
      if (given.has(MAX) || given.has(WEIGHTS)) {
        return create(given);
      }
      double[] caseCounts = column.countCases();
      double observed = Math.ceil(column.largest());
      double largest =
          DisclosureControl.coarsen(
              observed,
              caseCounts.length == 0 ? 0 : caseCounts[caseCounts.length - 1],
              observed / 4,
              RoundingMode.CEILING);
      return new TruncatedPoisson(Math.max(1, Math.min(largest, LARGEST_BOUND)));
    }
  }
}
