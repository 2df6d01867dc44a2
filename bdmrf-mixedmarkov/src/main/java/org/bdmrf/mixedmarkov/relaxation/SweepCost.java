package org.bdmrf.mixedmarkov.relaxation;

import java.util.Arrays;
import org.bdmrf.mixedmarkov.model.Posterior;

/** The approximate number of weight lookups in one sweep. */
public record SweepCost(double singleUpdates, double blockMoves) {
  private static final double BLOCK_OVERHEAD = 500;
  private static final double BLOCK_COST_PER_COUPLING_FACTOR = 20;

  public static SweepCost of(Posterior posterior) {
    BoundModel model = new BoundModel(posterior);
    double single = 1.0 + model.state.variableCount;
    for (int variable : model.free) {
      int factors =
          model.readers[variable].length
              + model.readers[model.state.variableCount + variable].length;
      single += model.sizes[variable] * (1.0 + factors);
    }
    long couplingCount =
        Arrays.stream(model.factors).filter(BoundFactor::isStronglyCoupling).count();
    return new SweepCost(
        single,
        couplingCount == 0
            ? 0
            : BLOCK_OVERHEAD + BLOCK_COST_PER_COUPLING_FACTOR * (double) couplingCount);
  }
}
