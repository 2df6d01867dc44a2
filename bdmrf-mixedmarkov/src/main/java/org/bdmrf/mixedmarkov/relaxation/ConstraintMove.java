package org.bdmrf.mixedmarkov.relaxation;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.field.PlannedField;
import org.bdmrf.mixedmarkov.model.Posterior;

/**
 * Occasionally resamples, by a junction tree, every variable that a strongly coupling factor can
 * read. It moves between modes that no small cluster connects, but only where that part of the
 * model has a small tree.
 */
final class ConstraintMove {
  private static final double MAX_RATE = 1.0 / 16;
  private static final long BASE_CELLS = 200_000;
  private static final long CELLS_PER_FACTOR = 64;
  private static final long MAX_CACHED_BYTES = 64 << 20;
  private static final double MIN_CACHED_FRACTION = 0.9;

  // Approximate costs, relative to one factor's cost in a sweep.
  private static final double SWEEP_OVERHEAD = 100;
  private static final double PLANNING_COST = 128;
  private static final double CELL_COST = 2;

  private final BoundModel model;
  private final RandomGenerator random;
  private final BitSet block = new BitSet();
  private final long maxBytes;
  private final double rate;

  /**
   * Where the block is nearly the whole model it is extended to the rest, and one tree serves every
   * move.
   */
  private final Optional<Function<RandomGenerator, int[]>> cachedSampler;

  ConstraintMove(BoundModel model, RandomGenerator random) {
    this.model = model;
    this.random = random;
    for (int port = 0; port < model.readers.length; port++) {
      for (BoundFactor factor : model.readers[port]) {
        if (factor.isStronglyCoupling()) {
          includePort(port);
          break;
        }
      }
    }
    maxBytes =
        (BASE_CELLS + CELLS_PER_FACTOR * model.factors.length) * EliminationPlan.BYTES_PER_CELL;
    long freeBlockSize = Arrays.stream(model.free).filter(block::get).count();
    cachedSampler =
        freeBlockSize > 0 && freeBlockSize >= MIN_CACHED_FRACTION * model.free.length
            ? PlannedField.of(model.posterior, Math.max(maxBytes, MAX_CACHED_BYTES))
                .map(PlannedField::createSampler)
            : Optional.empty();
    if (cachedSampler.isPresent()) {
      rate = MAX_RATE;
    } else {
      boolean isProperSubset = freeBlockSize > 0 && freeBlockSize < model.free.length;
      rate = isProperSubset ? planBlock().map(this::computeRate).orElse(0.0) : 0;
    }
  }

  void sweep() {
    if (rate > 0 && random.nextDouble() < rate) {
      cachedSampler
          .or(() -> planBlock().map(PlannedField::createSampler))
          .ifPresent(draws -> model.state.setAll(draws.apply(random)));
    }
  }

  /** A rate at which the move takes about as long as the sweeps between. */
  private double computeRate(PlannedField tree) {
    double cells = (double) tree.plan().bytes() / EliminationPlan.BYTES_PER_CELL;
    double factors = model.factors.length;
    double cost = PLANNING_COST * factors + CELL_COST * cells;
    return Math.min(MAX_RATE, (SWEEP_OVERHEAD + factors) / cost);
  }

  private void includePort(int port) {
    int variable = port % model.state.variableCount;
    block.set(variable);
    if (port != variable) {
      for (int target : model.state.targets[variable]) {
        block.set(target % model.state.variableCount);
      }
    }
  }

  private Optional<PlannedField> planBlock() {
    int[] observed = model.state.copy();
    block.stream().forEach(variable -> observed[variable] = model.posterior.state(variable));
    return PlannedField.of(new Posterior(model.posterior.model(), observed), maxBytes);
  }
}
