package org.bdmrf.inference.result;

import java.io.Serializable;

/**
 * What the data say about one possible edge. A directed pair runs from parent to child.
 *
 * @param strength as in {@link Edge}
 * @param unshrunkStrength the estimate before shrinkage, which the standard error belongs to
 * @param pValue for conditional independence; NaN for a required edge, as is the q-value
 */
public record PairEvidence(
    String from,
    String to,
    double strength,
    double unshrunkStrength,
    double standardError,
    double pValue,
    double qValue,
    Status verdict)
    implements Serializable {
  /** What can be concluded about a pair. */
  public enum Status {
    /** The edge was selected or required. */
    PRESENT,
    /** An equivalence test shows that the strength is negligible. */
    ABSENT,
    /** The rows are too few to tell, or only a higher-order term links the pair. */
    UNDECIDED
  }
}
