package org.bdmrf.inference.result;

import java.io.Serializable;
import java.util.List;
import org.bdmrf.model.Pointer;

/**
 * An edge that is present only in the rows where a child's hidden pointer selects the target.
 *
 * @param target a parent of the child, or {@link Pointer#NIL}
 * @param probability the estimated fraction of the rows that select the target
 * @param weight in those rows, as in {@link Edge}; 0 for nil
 * @param context the variables on which the pointer's probabilities depend
 */
public record TransientEdge(
    String child, String target, double probability, double weight, List<String> context)
    implements Serializable {
  public TransientEdge {
    context = List.copyOf(context);
  }
}
