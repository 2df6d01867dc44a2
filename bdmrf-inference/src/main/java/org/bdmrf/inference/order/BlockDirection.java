package org.bdmrf.inference.order;

/**
 * The evidence that one block precedes another. The alternatives are the best order that reverses
 * the two, the best order with the two merged, and the single undirected block, each with its own
 * graph and with the best order's.
 *
 * @param from the earlier of the two in the best directed order
 * @param edgeCount the edges between the two blocks in that order
 * @param assumed whether a {@link Precedence} fixes the direction; both numbers are then NaN
 * @param scoreDifference the best alternative's extended BIC less that order's
 * @param pValue the largest of those for the alternatives scoring no worse than that order
 */
public record BlockDirection(
    String from,
    String to,
    Conclusion verdict,
    int edgeCount,
    boolean assumed,
    double scoreDifference,
    double pValue) {

  /** What can be concluded about two blocks. */
  public enum Conclusion {
    /** Every alternative is clearly worse, or the direction is assumed. */
    DIRECTED,
    /** The blocks are linked, and the data do not determine the direction. */
    UNDECIDED,
    /** No edge joins the blocks. */
    UNLINKED
  }
}
