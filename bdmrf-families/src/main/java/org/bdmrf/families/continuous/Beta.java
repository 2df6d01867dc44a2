package org.bdmrf.families.continuous;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.random.RandomGenerator;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.families.column.ColumnDistribution;
import org.bdmrf.families.provider.BuiltInProvider;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.QuadratureFamily;
import org.bdmrf.family.Tails;
import org.bdmrf.numerics.Variates;

/**
 * Proportions, with T = (log(x + margin), log(1 - x + margin)) and shapes eta + 1. The margin
 * admits 0 and 1, and bounds T, so that an edge may have any sign and any family at its other end.
 */
public final class Beta extends QuadratureFamily {
  private static final String NAME = "beta";
  private static final String MARGIN = "margin";
  private static final double MIN_MARGIN = 1e-6;
  private static final double MAX_MARGIN = 0.01;

  /** The nodes are evenly spaced in the log odds, over a range that ends far inside any margin. */
  private static final int LOG_ODDS_RANGE = 64;

  private static final int NODES_PER_UNIT = 128;

  /** In log odds, and in their standard deviations. Each keeps a sum's error below 1e-8. */
  private static final double MAX_STEP = 0.5;

  private static final double MAX_RELATIVE_STEP = 0.7;

  /** A draw by inversion costs more than this many by rejection. */
  private static final int MAX_REJECTION_COUNT = 10;

  private final double margin;

  private Beta(double margin) {
    super(0, 1, LOG_ODDS_RANGE * NODES_PER_UNIT);
    this.margin = margin;
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public FamilyOptions options() {
    return FamilyOptions.NONE.with(MARGIN, margin);
  }

  @Override
  public double statistic(double value, int component) {
    return Math.log((component == 0 ? value : 1 - value) + margin);
  }

  @Override
  public Tails tails() {
    return Tails.bounded(statistic(0, 0), statistic(1, 0));
  }

  @Override
  protected double computeValue(double position) {
    return 1 / (1 + Math.exp(LOG_ODDS_RANGE * (0.5 - position)));
  }

  @Override
  protected double computeSlope(double position) {
    return LOG_ODDS_RANGE * computeValue(position) * computeValue(1 - position);
  }

  /** The log odds have a variance of about 1 / a + 1 / b for the shapes a and b. */
  @Override
  protected int chooseStride(double firstEta, double secondEta) {
    double variance = 1 / Math.max(1, firstEta + 1) + 1 / Math.max(1, secondEta + 1);
    double step = Math.min(MAX_STEP, MAX_RELATIVE_STEP * Math.sqrt(variance));
    return Math.max(1, (int) (step * NODES_PER_UNIT));
  }

  /** Where both shapes are positive, the family is a beta on the wider interval, truncated. */
  @Override
  public double sample(double[] eta, RandomGenerator random) {
    for (int i = 0; eta[0] > -1 && eta[1] > -1 && i < MAX_REJECTION_COUNT; i++) {
      double first = Variates.drawGamma(eta[0] + 1, random);
      double fraction = first / (first + Variates.drawGamma(eta[1] + 1, random));
      double value = fraction * (1 + 2 * margin) - margin;
      if (support().contains(value)) {
        return value;
      }
    }
    return super.sample(eta, random);
  }

  public static final class Provider extends BuiltInProvider {
    /** Columns of one margin share a family, and so its 256 kB of nodes. */
    private final Map<Double, Beta> familyByMargin = new ConcurrentHashMap<>();

    public Provider() {
      super(NAME, "Proportions from 0 to 1, with a mean and a precision that both vary", MARGIN);
    }

    @Override
    public Family create(FamilyOptions options) {
      double margin = options.has(MARGIN) ? number(options, MARGIN) : MIN_MARGIN;
      if (margin < MIN_MARGIN || margin > MAX_MARGIN) {
        throw createOptionError(options, MARGIN, "from 0.000001 to 0.01");
      }
      return familyByMargin.computeIfAbsent(margin, Beta::new);
    }

    /**
     * The margin is the scale of the values nearest to an end. An exact 0 or 1 then lies next to
     * them, and T has no room beyond the data in which positive edges could build a second mode.
     */
    @Override
    public Family estimate(ColumnProfile column, FamilyOptions given) {
      FrequencyTable table = column.getFrequencies();
      if (given.has(MARGIN)) {
        return create(given);
      }
      double[] distances =
          Arrays.stream(table.values())
              .map(x -> x > 0 && x < 1 ? Math.min(x, 1 - x) : Double.NaN)
              .toArray();
      double resolution =
          new ColumnDistribution(FrequencyTable.of(distances, table.counts())).quantile(0.01);
      double margin = Math.pow(10, Math.floor(Math.log10(Math.max(resolution, MIN_MARGIN))));
      return create(given.with(MARGIN, Math.clamp(margin, MIN_MARGIN, MAX_MARGIN)));
    }
  }
}
