package org.bdmrf.family;

/** The signs that a pairwise weight may take if the model is to normalize. */
public enum Signs {
  ANY,
  NEGATIVE,
  POSITIVE,
  NEITHER;

  /**
   * For an edge within a block. A sign is ruled out if w T(s) T(t) then grows along two unbounded
   * ends, unless both are quadratic: those are limited jointly, by positive definiteness.
   */
  public static Signs undirected(Tails s, Tails t) {
    return of(
        !growJointly(s.upper(), t.lower()) && !growJointly(s.lower(), t.upper()),
        !growJointly(s.upper(), t.upper()) && !growJointly(s.lower(), t.lower()));
  }

  /** For an edge from a parent, which may not push the child's eta past a limit without bound. */
  public static Signs directed(Tails parent, Tails child) {
    return of(
        !exceedsLimit(parent.lower(), child.upper())
            && !exceedsLimit(parent.upper(), child.lower()),
        !exceedsLimit(parent.upper(), child.upper())
            && !exceedsLimit(parent.lower(), child.lower()));
  }

  /** The limit on the weight of a predictor's component in a node's component. */
  public static Signs between(Tails predictor, Tails node, boolean directed) {
    return directed ? directed(predictor, node) : undirected(predictor, node);
  }

  public boolean allows(double weight) {
    return weight == 0 || this == ANY || this == (weight < 0 ? NEGATIVE : POSITIVE);
  }

  private static Signs of(boolean negative, boolean positive) {
    if (negative) {
      return positive ? ANY : NEGATIVE;
    }
    return positive ? POSITIVE : NEITHER;
  }

  private static boolean growJointly(Tail a, Tail b) {
    boolean bounded = a instanceof Tail.Bounded || b instanceof Tail.Bounded;
    return !bounded && !(a instanceof Tail.Quadratic && b instanceof Tail.Quadratic);
  }

  private static boolean exceedsLimit(Tail parent, Tail child) {
    return !(parent instanceof Tail.Bounded) && child instanceof Tail.Linear;
  }
}
