package org.bdmrf.inference.factors;

import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import org.bdmrf.model.Dataset;
import org.bdmrf.task.Seeds;

/**
 * Random streams that follow a row's cells, so that the order of rows and columns changes nothing.
 */
final class RowStreams {
  /** The 64-bit golden ratio, as in SplitMix. */
  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private RowStreams() {}

  /** Equal rows get different streams. */
  static RandomGenerator[] create(Dataset data, long seed, String purpose) {
    long[] hashes = new long[data.rows()];
    for (int variable = 0; variable < data.graph().size(); variable++) {
      long salt = MULTIPLIER * data.graph().variable(variable).name().hashCode();
      double[] values = data.values().get(variable);
      for (int row = 0; row < hashes.length; row++) {
        // Single precision hides the rounding that the order of rows leaves in computed values.
        long bits = MULTIPLIER * (salt + Float.floatToIntBits((float) values[row]));
        hashes[row] += MULTIPLIER * (bits ^ (bits >>> 32));
      }
    }
    Map<Long, Integer> occurrences = new HashMap<>();
    RandomGenerator[] streams = new RandomGenerator[hashes.length];
    for (int row = 0; row < hashes.length; row++) {
      int occurrence = occurrences.merge(hashes[row], 1, Integer::sum);
      streams[row] = Seeds.stream(seed, purpose.hashCode(), hashes[row], occurrence);
    }
    return streams;
  }
}
