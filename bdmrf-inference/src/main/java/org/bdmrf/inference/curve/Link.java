package org.bdmrf.inference.curve;

import java.io.Serializable;
import java.util.Comparator;
import org.bdmrf.estimation.Design;
import org.bdmrf.selection.Pair;

/** A term f(T(argument)) × T(response), for a non-linear f. The variables are indexes. */
record Link(int argument, int response) implements Serializable, Comparable<Link> {
  private static final Comparator<Link> ORDER =
      Comparator.comparingInt(Link::response).thenComparingInt(Link::argument);

  Pair toPair() {
    return Pair.of(argument, response);
  }

  /** Whether the term also enters the argument's own conditional. */
  boolean isWithinBlock(Design design) {
    return !design.candidates().isDirected(response, argument);
  }

  @Override
  public int compareTo(Link other) {
    return ORDER.compare(this, other);
  }
}
