package org.bdmrf.family;

/**
 * A right-censored time under proportional hazards: eta is the log of the ratio of a row's hazard
 * to the baseline's. A value is the time of an event, minus the time of a censoring, or {@link
 * #UNOBSERVED}. Such a variable has parents, and neither neighbors nor children.
 *
 * <p>It is an exponential family only to first order in eta. Its statistic is the log-rank score:
 * the event indicator minus the baseline's cumulative hazard. Its log-partition and moments are
 * those of a Poisson count at the mean exposure. So a density must come from {@link
 * #computeLogLikelihood}, and a regression must maximize Cox's partial likelihood.
 */
public interface CensoredFamily extends ScalarFamily {
  /** A row without a time or a status is censored at once, and so adds nothing to a likelihood. */
  double UNOBSERVED = 0;

  static double toValue(double time, boolean isEvent) {
    return Math.max(time, Double.MIN_NORMAL) * (isEvent ? 1 : -1);
  }

  static double getTime(double value) {
    return Math.abs(value);
  }

  static boolean isEvent(double value) {
    return value > 0;
  }

  /** How a table records whether a time is that of an event. */
  EventCoding coding();

  /** The time at which every remaining subject is censored. */
  double followUp();

  /** The probability of no event up to a time. */
  double computeSurvival(double time, double eta);

  /** The time by which half of the subjects have had the event; NaN if it is past the follow-up. */
  double computeMedian(double eta);

  /** The log density of an event or the log survival at a censoring. Censoring adds no term. */
  double computeLogLikelihood(double value, double eta);

  /** The family whose baseline is Breslow's estimate at the rows' etas. */
  CensoredFamily estimateBaseline(double[] values, double[] etas, double[] weights);
}
