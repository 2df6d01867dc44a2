package org.bdmrf.inference.joint;

import static org.bdmrf.inference.sampling.BlockTarget.EXTREME_ETA;

import java.util.Arrays;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.Tails;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;

/**
 * Looks for modes that trap chains, by starting some at the ends of the bounded statistics and
 * testing whether they return to the means. Among two-level variables, which cannot overshoot, a
 * mode counts only if the data have almost no rows there.
 */
final class SpuriousModeDetector {
  private static final int WINDOW_SWEEPS = 8;
  private static final int MAX_WINDOWS = 16;
  private static final int QUICK_CHAIN_COUNT = 8;
  private static final int QUICK_WINDOW_COUNT = 4;
  private static final double MIN_ROW_FRACTION = 0.01;

  /** Where a tilted Gaussian starts: its curves are constant beyond this. */
  private static final double EXTREME_Z_SCORE = 3;

  private enum Extreme {
    FURTHEST,
    TOP,
    BOTTOM,
    RANDOM
  }

  /** One for each extreme but the random one. */
  private static final int CHAIN_COUNT = 3;

  private final BlockComponent component;
  private final ComponentData data;
  private final RandomGenerator random;
  private final int[] bounded;

  /** The tilted ones, since no other Gaussian can have a second mode. */
  private final int[] gaussians;

  SpuriousModeDetector(BlockComponent component, ComponentData data, RandomGenerator random) {
    this.component = component;
    this.data = data;
    this.random = random;
    bounded = Arrays.stream(component.adjustable()).filter(this::isBoundedScalar).toArray();
    gaussians =
        Arrays.stream(component.adjustable())
            .filter(v -> component.model().graph().variable(v).family() instanceof QuadraticFamily)
            .toArray();
  }

  /** The most sweeps that one search takes. */
  static int getMaxSweepCount() {
    return CHAIN_COUNT * WINDOW_SWEEPS * MAX_WINDOWS;
  }

  /**
   * The variables that stay in such a mode.
   *
   * @param isShrunk whether weights were just reduced. A mode that they leave barely escapable
   *     would still bias the means, so chains must then return sooner
   */
  BitSet findTrappedVariables(ColumnSampler sampler, boolean isShrunk) {
    int windowCount = isShrunk ? QUICK_WINDOW_COUNT : MAX_WINDOWS;
    Factorization model = sampler.model();
    double[][] starts = data.drawRows(1, CHAIN_COUNT);
    moveToExtremes(starts);
    StateColumns chains = new StateColumns(sampler.layout(), starts);
    Runnable sweep = sampler.open(chains, random);
    List<double[]> ends = computeMeans(model, chains, () -> {});
    int[][] displaced = new int[CHAIN_COUNT][];
    Arrays.fill(displaced, bounded);
    int[] separated = Arrays.stream(bounded).filter(component::isBoundedNumber).toArray();
    BitSet trapped = ConnectedComponents.toBitSet(bounded);
    for (int window = 0; window < windowCount && !trapped.isEmpty(); window++) {
      List<double[]> chainMeans = computeMeans(model, chains, sweep);
      int[] overflowed =
          Arrays.stream(bounded).filter(v -> hasOverflowed(v, model, chainMeans)).toArray();
      if (overflowed.length > 0) {
        return ConnectedComponents.toBitSet(overflowed);
      }
      separated =
          Arrays.stream(separated).filter(variable -> isSeparated(variable, chainMeans)).toArray();
      trapped = ConnectedComponents.toBitSet(separated);
      for (int chain = 0; chain < displaced.length; chain++) {
        displaced[chain] =
            retainDisplaced(displaced[chain], ends.get(chain), chainMeans.get(chain));
        trapped.or(ConnectedComponents.toBitSet(displaced[chain]));
      }
    }
    return trapped;
  }

  /**
   * A quick search: the values of chains that are still where the data have almost no rows, a few
   * windows after they started from the extremes.
   */
  List<double[]> findTrappedStates(ColumnSampler sampler) {
    int[] started = IntStream.concat(Arrays.stream(bounded), Arrays.stream(gaussians)).toArray();
    double[][] values = data.drawRows(QUICK_CHAIN_COUNT, 1);
    moveToExtremes(values);
    StateColumns chains = new StateColumns(sampler.layout(), values);
    Runnable sweep = sampler.open(chains, random);
    List<double[]> ends = computeMeans(sampler.model(), chains, () -> {});
    int[][] displaced = new int[chains.size()][];
    Arrays.fill(displaced, started);
    for (int window = 0;
        window < QUICK_WINDOW_COUNT && Arrays.stream(displaced).anyMatch(d -> d.length > 0);
        window++) {
      List<double[]> means = computeMeans(sampler.model(), chains, sweep);
      Arrays.setAll(displaced, i -> retainDisplaced(displaced[i], ends.get(i), means.get(i)));
    }
    return IntStream.range(0, displaced.length)
        .filter(chain -> displaced[chain].length > 0)
        .mapToObj(chain -> Arrays.stream(values).mapToDouble(column -> column[chain]).toArray())
        .toList();
  }

  /** Moves the chains' values, which are given by variable, to each extreme in turn. */
  private void moveToExtremes(double[][] values) {
    for (int chain = 0; chain < values[0].length; chain++) {
      Extreme extreme = Extreme.values()[chain % Extreme.values().length];
      for (int variable : bounded) {
        Family family = component.factorization().family(variable);
        Tails tails = family.tails();
        boolean isLow = 2 * data.means()[variable][0] < tails.lowest() + tails.highest();
        double eta = isUp(extreme, isLow) ? EXTREME_ETA : -EXTREME_ETA;
        values[variable][chain] = family.sample(new double[] {eta}, random);
      }
      for (int variable : gaussians) {
        double distance = EXTREME_Z_SCORE * Math.sqrt(data.getReferenceVariances(variable)[0]);
        boolean up = isUp(extreme, random.nextBoolean());
        values[variable][chain] = data.means()[variable][0] + (up ? distance : -distance);
      }
    }
  }

  private boolean isUp(Extreme extreme, boolean isLow) {
    return switch (extreme) {
      case FURTHEST -> isLow;
      case TOP -> true;
      case BOTTOM -> false;
      case RANDOM -> random.nextBoolean();
    };
  }

  /** For each chain, by variable, the mean of its first statistic over one window. */
  private static List<double[]> computeMeans(
      Factorization model, StateColumns chains, Runnable sweep) {
    double[][] means = new double[chains.size()][model.size()];
    for (int i = 0; i < WINDOW_SWEEPS; i++) {
      sweep.run();
      for (int chain = 0; chain < chains.size(); chain++) {
        for (int variable = 0; variable < model.size(); variable++) {
          means[chain][variable] +=
              chains.getColumn(model.firstFeature(variable))[chain] / WINDOW_SWEEPS;
        }
      }
    }
    return List.of(means);
  }

  /** Whether a neighbor's draws overflowed, after which a chain has no value to compare. */
  private static boolean hasOverflowed(
      int variable, Factorization model, List<double[]> chainMeans) {
    return Arrays.stream(model.node(variable).inputs())
        .anyMatch(input -> chainMeans.stream().anyMatch(means -> !Double.isFinite(means[input])));
  }

  /** Whether the chains differ by more than a standard deviation. */
  private boolean isSeparated(int variable, List<double[]> chainMeans) {
    DoubleSummaryStatistics means =
        chainMeans.stream().mapToDouble(chain -> chain[variable]).summaryStatistics();
    return means.getMax() - means.getMin() > Math.sqrt(data.getReferenceVariances(variable)[0]);
  }

  /**
   * The variables still over a standard deviation from their means, toward their starting extremes;
   * none if enough rows of the data are as extreme.
   */
  private int[] retainDisplaced(int[] candidates, double[] ends, double[] chainMeans) {
    IntStream.Builder found = IntStream.builder();
    double[] direction = new double[ends.length];
    double level = 0;
    for (int variable : candidates) {
      double mean = data.means()[variable][0];
      direction[variable] =
          Math.signum(ends[variable] - mean) / Math.sqrt(data.getReferenceVariances(variable)[0]);
      if (direction[variable] * (chainMeans[variable] - mean) > 1) {
        found.add(variable);
        level += direction[variable] * chainMeans[variable];
      }
    }
    int[] displaced = found.build().toArray();
    return data.computeTailFraction(displaced, direction, level) < MIN_ROW_FRACTION
        ? displaced
        : new int[0];
  }

  private boolean isBoundedScalar(int variable) {
    Family family = component.model().graph().variable(variable).family();
    return family.dimension() == 1 && Range.of(family.tails()).isBounded();
  }
}
