package org.bdmrf.mixedmarkov.relaxation;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * Precomputed local characteristics, for the regular variables whose boundary is small and fixed.
 * While no pointer points to such a variable, its update is one lookup.
 */
final class ConditionalTables {
  private static final int MAX_THRESHOLDS = 256;
  private static final int RANDOM_BITS = 53;

  private final BoundModel model;
  private final SiteUpdate siteUpdate;
  private final int[] values;
  private final int[] firstPointer;

  /** For each tabulated variable, each neighbor followed by its stride. */
  private final int[][] boundaries;

  /** For each row of neighbors' states, the cumulative probabilities but the last. */
  private final long[][] thresholds;

  /** Tabulates by changing the model's state, so it must come before the start is chosen. */
  ConditionalTables(BoundModel model, SiteUpdate siteUpdate) {
    this.model = model;
    this.siteUpdate = siteUpdate;
    values = model.state.values;
    firstPointer = model.state.firstPointer;
    boundaries = new int[model.sizes.length][];
    thresholds = new long[model.sizes.length][];
    for (int variable : model.free) {
      if (!model.state.isPointer(variable)) {
        tabulateIfSmall(variable);
      }
    }
  }

  /** Draws one variable from its local characteristic. */
  void draw(int variable, RandomGenerator random) {
    int[] boundary = boundaries[variable];
    if (boundary == null || firstPointer[variable] != ChainState.NONE) {
      siteUpdate.draw(variable, random);
      return;
    }
    int row = 0;
    for (int i = 0; i < boundary.length; i += 2) {
      row += values[boundary[i]] * boundary[i + 1];
    }
    long uniform = random.nextLong() >>> (Long.SIZE - RANDOM_BITS);
    long[] limits = thresholds[variable];
    int state = compareToThreshold(uniform, limits[row]);
    for (int next = 1; next < model.sizes[variable] - 1; next++) {
      state += compareToThreshold(uniform, limits[row + next]);
    }
    values[variable] = state;
  }

  /** 1 or 0, without a branch, which a random draw would mispredict. */
  private static int compareToThreshold(long uniform, long threshold) {
    return (int) ((threshold - 1 - uniform) >>> (Long.SIZE - 1));
  }

  private void tabulateIfSmall(int variable) {
    int[] boundary = {};
    long cells = model.sizes[variable] - 1L;
    for (BoundFactor factor : model.readers[variable]) {
      for (int port : factor.ports) {
        if (port >= model.state.variableCount || cells > MAX_THRESHOLDS) {
          return;
        }
        if (port != variable && model.isFree(port) && !contains(boundary, port)) {
          boundary = Arrays.copyOf(boundary, boundary.length + 2);
          boundary[boundary.length - 2] = port;
          boundary[boundary.length - 1] = (int) cells;
          cells *= model.sizes[port];
        }
      }
    }
    if (cells <= MAX_THRESHOLDS) {
      boundaries[variable] = boundary;
      thresholds[variable] = tabulate(variable, boundary, (int) cells);
    }
  }

  private long[] tabulate(int variable, int[] boundary, int cells) {
    long[] limits = new long[cells];
    int width = model.sizes[variable] - 1;
    for (int row = 0; row < cells; row += width) {
      for (int i = 0; i < boundary.length; i += 2) {
        model.state.set(boundary[i], row / boundary[i + 1] % model.sizes[boundary[i]]);
      }
      double total = siteUpdate.computeDirectWeights(variable);
      double sum = 0;
      for (int state = 0; state < width; state++) {
        sum += siteUpdate.weights[state];
        limits[row + state] = (long) (sum / total * (1L << RANDOM_BITS));
      }
    }
    return limits;
  }

  private static boolean contains(int[] boundary, int variable) {
    for (int i = 0; i < boundary.length; i += 2) {
      if (boundary[i] == variable) {
        return true;
      }
    }
    return false;
  }
}
