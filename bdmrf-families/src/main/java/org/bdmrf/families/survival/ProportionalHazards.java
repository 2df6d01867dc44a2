package org.bdmrf.families.survival;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.families.provider.BuiltInProvider;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.EventCoding;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Support;
import org.bdmrf.family.Tail;
import org.bdmrf.family.Tails;
import org.bdmrf.numerics.RiskSets;

/**
 * A piecewise-exponential time. Draws are censored independently of eta: by a hazard of their own,
 * and at the baseline's last knot.
 */
public final class ProportionalHazards implements CensoredFamily {
  private static final String NAME = "survival";
  private static final String TIMES = "times";
  private static final String HAZARDS = "cumulative_hazards";
  private static final String CENSORING = "censoring_";

  private final EventCoding coding;
  private final CumulativeHazard baseline;
  private final CumulativeHazard censoring;

  /** The mean of the baseline's cumulative hazard at eta = 0, which is the event probability. */
  private final double meanExposure;

  private ProportionalHazards(
      EventCoding coding, CumulativeHazard baseline, CumulativeHazard censoring) {
    this.coding = coding;
    this.baseline = baseline;
    this.censoring = censoring;
    double probability = 0;
    double start = 0;
    for (double end : baseline.times()) {
      double uncensored = Math.exp(-censoring.evaluate((start + end) / 2));
      probability += uncensored * (computeSurvival(start, 0) - computeSurvival(end, 0));
      start = end;
    }
    meanExposure = probability;
  }

  private static ProportionalHazards estimate(
      EventCoding coding, double[] values, double[] etas, double[] weights) {
    double[] times = Arrays.stream(values).map(CensoredFamily::getTime).toArray();
    RiskSets all = new RiskSets(times, weights);
    RiskSets events = new RiskSets(values, weights);
    int last = all.getEventTimes().length - 1;
    if (events.getEventTimes().length == 0 || all.getEventTimes()[last] <= Double.MIN_NORMAL) {
      throw new InputException(
          "Column '%s' marks no event, or all times are 0, so there is no hazard to estimate.",
          coding.column());
    }
    double maxTime = all.getEventTimes()[last];
    double end = CumulativeHazard.roundUp(maxTime, all.getEventWeights()[last]);
    // The end of the follow-up accounts for the censorings at the last time.
    double[] censorings =
        IntStream.range(0, values.length)
            .mapToDouble(row -> times[row] == maxTime ? -maxTime : -values[row])
            .toArray();
    return new ProportionalHazards(
        coding,
        CumulativeHazard.estimate(events, Arrays.stream(etas).map(Math::exp).toArray(), end),
        CumulativeHazard.estimate(
            new RiskSets(censorings, weights), Arrays.stream(etas).map(_ -> 1).toArray(), end));
  }

  @Override
  public CensoredFamily estimateBaseline(double[] values, double[] etas, double[] weights) {
    return estimate(coding, values, etas, weights);
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public FamilyOptions options() {
    return coding
        .toOptions()
        .with(TIMES, toList(baseline.times()))
        .with(HAZARDS, toList(baseline.values()))
        .with(CENSORING + TIMES, toList(censoring.times()))
        .with(CENSORING + HAZARDS, toList(censoring.values()));
  }

  @Override
  public EventCoding coding() {
    return coding;
  }

  @Override
  public double followUp() {
    return baseline.times()[baseline.times().length - 1];
  }

  @Override
  public Support support() {
    return Support.REALS;
  }

  @Override
  public Tails tails() {
    return new Tails(new Tail.Superlinear(), new Tail.Bounded(1));
  }

  @Override
  public double statistic(double value) {
    return (CensoredFamily.isEvent(value) ? 1 : 0)
        - baseline.evaluate(CensoredFamily.getTime(value));
  }

  @Override
  public double logBaseMeasure(double value) {
    return computeLogLikelihood(value, 0);
  }

  @Override
  public double logPartition(double eta) {
    return meanExposure * (Math.expm1(eta) - eta);
  }

  @Override
  public double mean(double eta) {
    return meanExposure * Math.expm1(eta);
  }

  @Override
  public double variance(double eta) {
    return meanExposure * Math.exp(eta);
  }

  /** The baseline absorbs any intercept. */
  @Override
  public double[] naturalParameter(double[] mean) {
    return new double[1];
  }

  @Override
  public double computeSurvival(double time, double eta) {
    return Math.exp(-Math.exp(eta) * baseline.evaluate(time));
  }

  /** The mean time without an event, restricted to the follow-up. */
  @Override
  public OptionalDouble predictValue(double[] eta) {
    double mean = 0;
    double start = 0;
    for (double end : baseline.times()) {
      double hazard = Math.exp(eta[0]) * (baseline.evaluate(end) - baseline.evaluate(start));
      mean -= computeSurvival(start, eta[0]) * (end - start) * Math.expm1(-hazard) / hazard;
      start = end;
    }
    return OptionalDouble.of(mean);
  }

  @Override
  public double computeMedian(double eta) {
    double median = baseline.invert(Math.log(2) * Math.exp(-eta));
    return median <= followUp() ? median : Double.NaN;
  }

  @Override
  public double computeLogLikelihood(double value, double eta) {
    double time = CensoredFamily.getTime(value);
    double logHazard =
        CensoredFamily.isEvent(value) ? eta + Math.log(baseline.computeRate(time)) : 0;
    return logHazard - Math.exp(eta) * baseline.evaluate(time);
  }

  @Override
  public double sample(double eta, RandomGenerator random) {
    double eventTime = baseline.invert(random.nextExponential() * Math.exp(-eta));
    double censoringTime = Math.min(censoring.invert(random.nextExponential()), followUp());
    return CensoredFamily.toValue(Math.min(eventTime, censoringTime), eventTime <= censoringTime);
  }

  private static List<Double> toList(double[] numbers) {
    return Arrays.stream(numbers).boxed().toList();
  }

  public static final class Provider extends BuiltInProvider {
    public Provider() {
      super(
          NAME,
          "Right-censored times, with log hazard ratio eta",
          Stream.concat(
                  EventCoding.OPTION_NAMES.stream(),
                  Stream.of(TIMES, HAZARDS, CENSORING + TIMES, CENSORING + HAZARDS))
              .toArray(String[]::new));
    }

    @Override
    public Family create(FamilyOptions options) {
      CumulativeHazard baseline = readHazard(options, "");
      if (baseline.values()[0] == 0) {
        throw createOptionError(options, HAZARDS, "above 0");
      }
      return new ProportionalHazards(
          EventCoding.of(options),
          baseline,
          options.has(CENSORING + TIMES) || options.has(CENSORING + HAZARDS)
              ? readHazard(options, CENSORING)
              : new CumulativeHazard(new double[] {1}, new double[1]));
    }

    /** Takes a column of the family's values, and gives it Nelson and Aalen's baseline. */
    @Override
    public Family estimate(ColumnProfile column, FamilyOptions given) {
      EventCoding coding = EventCoding.of(given);
      double[] values = ((NumberColumn) column.column()).values();
      return ProportionalHazards.estimate(
          coding, values, new double[values.length], column.weights());
    }

    private CumulativeHazard readHazard(FamilyOptions options, String prefix) {
      double[] times = readAscending(options, prefix + TIMES);
      double[] values = readAscending(options, prefix + HAZARDS);
      if (times[0] <= 0) {
        throw createOptionError(options, prefix + TIMES, "above 0");
      }
      if (values.length != times.length || values[0] < 0) {
        throw createOptionError(options, prefix + HAZARDS, "a number of 0 or more for each time");
      }
      return new CumulativeHazard(times, values);
    }
  }
}
