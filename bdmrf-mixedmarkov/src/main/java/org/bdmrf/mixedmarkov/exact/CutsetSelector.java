package org.bdmrf.mixedmarkov.exact;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.elimination.StateIterator;

/** Greedily selects the variables to condition on, until a junction tree fits the memory. */
final class CutsetSelector {
  /** The backward pass takes three times as long as the forward pass. */
  private static final int PROBABILITY_PASS_COUNT = 4;

  /** Keeps the array of the assignments' totals small. */
  private static final double MAX_ASSIGNMENTS = 1 << 20;

  private final EliminationOrder order;
  private final Storage storage;
  private final double tableCells;
  private final int[] parents;

  /** 1 for the variables selected so far. */
  private final int[] sizes;

  CutsetSelector(FactorGraph graph, EliminationOrder order, Storage storage) {
    this.order = order;
    this.storage = storage;
    tableCells = graph.countCells();
    sizes = graph.sizes().clone();
    parents = order.computeParents(sizes.length);
  }

  /** Empty if the work would exceed {@code maxWork} first. */
  Optional<int[]> selectCutset(BitSet maximized, long maxBytes, double maxWork) {
    IntStream.Builder cutset = IntStream.builder();
    double assignments = 1;
    while (assignments <= MAX_ASSIGNMENTS && assignments * estimateWork() <= maxWork) {
      if (estimateBytes() <= maxBytes) {
        return Optional.of(cutset.build().toArray());
      }
      OptionalInt variable = findBestVariable(maximized);
      if (variable.isEmpty()) {
        break;
      }
      cutset.add(variable.getAsInt());
      assignments *= sizes[variable.getAsInt()];
      sizes[variable.getAsInt()] = 1;
    }
    return Optional.empty();
  }

  /**
   * The variable in the most clique cells. If some are maximized it must be one of those, since a
   * sum does not commute with a maximum.
   */
  private OptionalInt findBestVariable(BitSet maximized) {
    double[] cells = new double[sizes.length];
    for (int[] clique : order.cliques()) {
      double cliqueCells = StateIterator.countCells(clique, sizes);
      Arrays.stream(clique).forEach(variable -> cells[variable] += cliqueCells);
    }
    return Arrays.stream(order.variables())
        .filter(variable -> sizes[variable] > 1 && (maximized.isEmpty() || maximized.get(variable)))
        .reduce((best, variable) -> cells[variable] > cells[best] ? variable : best);
  }

  private double estimateWork() {
    return (tableCells + StateIterator.countCells(order.cliques(), sizes))
        * (storage == Storage.PROBABILITIES ? PROBABILITY_PASS_COUNT : 1);
  }

  private double estimateBytes() {
    double[] incoming = new double[parents.length];
    double stored = tableCells;
    double peak = stored;
    for (int position = 0; position < parents.length; position++) {
      int[] clique = order.cliques()[position];
      double cells = StateIterator.countCells(clique, sizes) / sizes[clique[0]];
      peak = Math.max(peak, stored + cells);
      stored += storage == Storage.PENDING_MESSAGES ? cells - incoming[position] : cells;
      if (parents[position] >= 0) {
        incoming[parents[position]] += cells;
      }
    }
    return peak
        * (storage == Storage.PROBABILITIES ? EliminationPlan.BYTES_PER_CELL : Double.BYTES);
  }
}
