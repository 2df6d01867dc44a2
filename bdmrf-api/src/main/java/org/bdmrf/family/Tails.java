package org.bdmrf.family;

import java.io.Serializable;

/** The two ends of one component of a family's statistic. */
public record Tails(Tail lower, Tail upper) implements Serializable {
  public static Tails bounded(double lowest, double highest) {
    return new Tails(new Tail.Bounded(lowest), new Tail.Bounded(highest));
  }

  /** Whether the natural domain has a finite limit. */
  public boolean limitsEta() {
    return lower instanceof Tail.Linear || upper instanceof Tail.Linear;
  }

  /** Whether either end is {@link Tail.Quadratic}. */
  public boolean isQuadratic() {
    return lower instanceof Tail.Quadratic || upper instanceof Tail.Quadratic;
  }

  /** The least statistic, which may be negative infinity. */
  public double lowest() {
    return lower instanceof Tail.Bounded end ? end.statistic() : Double.NEGATIVE_INFINITY;
  }

  /** The greatest statistic, which may be positive infinity. */
  public double highest() {
    return upper instanceof Tail.Bounded end ? end.statistic() : Double.POSITIVE_INFINITY;
  }

  /** The open lower limit of the natural domain. */
  public double lowestEta() {
    return lower instanceof Tail.Linear end ? end.etaLimit() : Double.NEGATIVE_INFINITY;
  }

  /** The open upper limit of the natural domain. */
  public double highestEta() {
    return upper instanceof Tail.Linear end ? end.etaLimit() : Double.POSITIVE_INFINITY;
  }
}
