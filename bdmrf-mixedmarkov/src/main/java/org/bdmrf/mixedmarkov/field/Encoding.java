package org.bdmrf.mixedmarkov.field;

import java.util.BitSet;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;

/** How a pointer picks its value from among its targets, in the plain field. */
public enum Encoding {
  /** In one step: n tables of size n. Best where the targets depend on each other. */
  FLAT,
  /**
   * By a tree of two-way switches, one level for each of the pointer's bits. Where the targets are
   * otherwise independent, one pointer then costs n log n, and two cost n squared.
   */
  BINARY;

  /** An order this cheap takes less time than the search for a better one. */
  private static final double NEGLIGIBLE_COST = 200_000;

  static Encoding selectCheapest(Posterior posterior, long maxBytes) {
    MixedMarkovModel model = posterior.model();
    if (IntStream.range(0, model.variables().size())
        .noneMatch(variable -> model.isAddress(variable) && posterior.isFree(variable))) {
      return FLAT;
    }
    double flatCost = FLAT.estimateCost(posterior, maxBytes);
    return flatCost > NEGLIGIBLE_COST && BINARY.estimateCost(posterior, maxBytes) < flatCost
        ? BINARY
        : FLAT;
  }

  /** The cell visits of exact inference; infinite if the tables alone exceed the memory. */
  private double estimateCost(Posterior posterior, long maxBytes) {
    Field field = Field.of(posterior, this);
    double cells = field.countCells();
    if (cells * EliminationPlan.BYTES_PER_CELL > maxBytes) {
      return Double.POSITIVE_INFINITY;
    }
    return cells
        + EliminationOrder.search(
                field.sizes(), field.scopes(), new BitSet(), Double.POSITIVE_INFINITY, 0)
            .orElseThrow()
            .cells();
  }
}
