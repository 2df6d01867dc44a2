package org.bdmrf.inference.specification;

import java.util.Optional;
import org.bdmrf.data.Message;
import org.bdmrf.model.Variable;

/**
 * What was decided for a column, and why.
 *
 * @param entry its name, and the family, block and group that the user gave it
 * @param blockRank the index of its block in the causal order
 * @param variable its family and transform, if it is in the model
 * @param reason a few words or, for a problem, a whole message
 */
public record ColumnDecision(
    ColumnEntry entry, int blockRank, Role role, Optional<Variable> variable, Message reason) {
  public String name() {
    return entry.column();
  }
}
