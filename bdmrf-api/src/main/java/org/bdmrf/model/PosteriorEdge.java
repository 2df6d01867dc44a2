package org.bdmrf.model;

import java.io.Serializable;
import org.bdmrf.data.InputException;

/**
 * An edge of a network that was drawn from the posterior distribution of all pairs' strengths.
 *
 * @param strength above -1 and below 1
 */
public record PosteriorEdge(String from, String to, double strength) implements Serializable {
  /** Rejects an edge that has no meaning in the graph. */
  public void validate(BlockGraph graph) {
    int earlier = Math.min(graph.indexOf(from), graph.indexOf(to));
    int later = Math.max(graph.indexOf(from), graph.indexOf(to));
    boolean linkable =
        graph.blockOf(earlier) == graph.blockOf(later) || graph.isParent(earlier, later);
    if (earlier == later || !linkable || !(Math.abs(strength) < 1)) {
      throw new InputException(
          "The posterior edge between '%s' and '%s' needs two variables of one block, or of a block and its parent, and a strength between -1 and 1.",
          from, to);
    }
  }
}
