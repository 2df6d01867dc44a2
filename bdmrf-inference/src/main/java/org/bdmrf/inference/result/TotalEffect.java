package org.bdmrf.inference.result;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A treatment's effect on a variable, with and without the paths through other variables.
 *
 * @param direct given the variable's other neighbors, as in the graph; null if the pair is unlisted
 * @param total given only the treatment's own block, that block's parents and the covariates. Its
 *     strength is not shrunk, and its q-value is among all total effects of the block
 */
public record TotalEffect(Scope scope, @Nullable PairEvidence direct, PairEvidence total)
    implements Serializable {
  /** The variation in which the effect is measured. */
  public enum Scope {
    ROWS,
    WITHIN_PEOPLE,
    BETWEEN_PEOPLE
  }
}
