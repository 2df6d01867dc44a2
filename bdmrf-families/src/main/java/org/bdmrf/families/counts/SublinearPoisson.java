package org.bdmrf.families.counts;

import org.bdmrf.families.column.ColumnDistribution;
import org.bdmrf.families.provider.BuiltInProvider;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;

/**
 * Any counts, with a statistic that is x up to a knee, bends as a parabola, and is level from a cap
 * on: Yang's SPGM.
 */
public final class SublinearPoisson extends BoundedPoisson {
  private static final String NAME = "sublinear-poisson";
  private static final String KNEE = "knee";
  private static final String CAP = "cap";

  private final double knee;
  private final double cap;

  /** How fast the statistic's slope falls between the knee and the cap. */
  private final double bend;

  private SublinearPoisson(double knee, double cap) {
    this.knee = knee;
    this.cap = cap;
    bend = 1 / (cap - knee);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public FamilyOptions options() {
    return FamilyOptions.NONE.with(KNEE, knee).with(CAP, cap);
  }

  @Override
  public double statistic(double value) {
    if (value >= cap) {
      return (knee + cap) / 2;
    }
    return value <= knee ? value : value - (value - knee) * (value - knee) * bend / 2;
  }

  @Override
  double knee() {
    return knee;
  }

  @Override
  double largest() {
    return Double.POSITIVE_INFINITY;
  }

  /** Bisects for the last count that is no less likely than the one before it. */
  @Override
  double modeBeyondKnee(double eta) {
    double rising = Math.floor(knee);
    double falling = Math.ceil(cap) + 1;
    while (falling - rising > 1) {
      double x = Math.floor((rising + falling) / 2);
      if (eta * (statistic(x) - statistic(x - 1)) >= Math.log(x)) {
        rising = x;
      } else {
        falling = x;
      }
    }
    return rising;
  }

  @Override
  double strideBeyondKnee(double eta, double mode) {
    return mode + computeHalfWidth(mode) < cap
        ? computeNormalStride(1 / (1 / mode + eta * bend))
        : 1;
  }

  public static final class Provider extends BuiltInProvider {
    private static final double MIN_BEND_WIDTH = 2;

    /**
     * Counts whose variance is below this fraction of their mean clearly vary less than a Poisson.
     */
    private static final double NARROW = 0.8;

    /** Below this mean, the base measure leaves a bend no room. */
    private static final double MIN_NARROW_MEAN = 2;

    /** How many standard deviations below the mean the bend of such counts starts. */
    private static final double BEND_REACH = 4;

    public Provider() {
      super(NAME, "Counts whose large values count for less, with edges of either sign", KNEE, CAP);
    }

    @Override
    public Family create(FamilyOptions options) {
      double knee = number(options, KNEE);
      double cap = number(options, CAP);
      if (cap <= 0 || cap > LARGEST_BOUND) {
        throw createOptionError(options, CAP, "above 0 and at most " + LARGEST_BOUND);
      }
      if (knee < 0 || knee >= cap) {
        throw createOptionError(options, KNEE, "0 or more, and below the cap");
      }
      return new SublinearPoisson(knee, cap);
    }

    /**
     * The statistic bends at the upper quartile and levels off at the 95th percentile. Room far
     * above the data would let positive edges build a second mode there.
     */
    @Override
    public Family estimate(ColumnProfile column, FamilyOptions given) {
      ColumnDistribution shape = new ColumnDistribution(column.getFrequencies());
      if (given.values().isEmpty() && isNarrow(shape)) {
        return create(estimateUnderdispersedOptions(shape));
      }
      double quartile = Math.max(1, shape.quantile(0.75));
      double width = Math.max(MIN_BEND_WIDTH, 2 * (shape.quantile(0.95) - quartile));
      double knee = given.has(KNEE) ? number(given, KNEE) : quartile;
      double cap = given.has(CAP) ? number(given, CAP) : Math.max(knee, 0) + width;
      if (!given.has(KNEE) && knee >= cap) {
        knee = cap / 2;
      }
      return create(given.with(KNEE, knee).with(CAP, cap));
    }

    private static boolean isNarrow(ColumnDistribution shape) {
      return shape.mean() >= MIN_NARROW_MEAN
          && shape.variance() > 0
          && shape.variance() < NARROW * shape.mean();
    }

    /**
     * Counts that vary less than a Poisson need the bend under them all. Where the statistic has
     * slope s = (cap - x) / (cap - knee), eta s = log x at the mean, and the log density has the
     * curvature 1 / x + log x / (cap - x). That is solved for the cap at which it is one over the
     * variance.
     */
    private static FamilyOptions estimateUnderdispersedOptions(ColumnDistribution shape) {
      double mean = shape.mean();
      double room = Math.log(mean + 0.5) / (1 / shape.variance() - 1 / (mean + 0.5));
      double deviation = Math.sqrt(shape.variance());
      return FamilyOptions.NONE
          .with(KNEE, Math.max(0, mean - BEND_REACH * deviation))
          .with(CAP, mean + Math.max(room, BEND_REACH * deviation / 2));
    }
  }
}
