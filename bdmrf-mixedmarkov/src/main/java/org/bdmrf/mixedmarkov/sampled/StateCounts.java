package org.bdmrf.mixedmarkov.sampled;

import java.io.Serializable;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.mixedmarkov.exact.ExactInference;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.sampling.Chain;

/**
 * How often one chain visited each state of each variable, in each of a few consecutive batches.
 *
 * @param batches indexed by batch, and then by {@link #computeOffsets} plus state
 */
record StateCounts(int[][] batches) implements Serializable {
  static final int BATCH_COUNT = 8;

  private static final long BYTES_PER_COUNT = BATCH_COUNT * Integer.BYTES;

  private static final long BYTES_PER_SUMMARY = 64;

  static boolean fitsMemory(MixedMarkovModel model, int chains) {
    int states = computeOffsets(model)[model.variables().size()];
    return states * (chains * BYTES_PER_COUNT + BYTES_PER_SUMMARY)
        <= ExactInference.getMemoryLimit();
  }

  static void requireMemory(MixedMarkovModel model, int chains) {
    if (!fitsMemory(model, chains)) {
      int states = computeOffsets(model)[model.variables().size()];
      throw new InputException(
          "Counting %,d states in %d chains would need more than the %,d MiB that it may use. Use fewer %s.",
          states, chains, ExactInference.getMemoryLimit() >> 20, Setting.CHAINS);
    }
  }

  /** Discards a warm-up of a quarter as many sweeps, and then counts. */
  static StateCounts collect(Chain chain, MixedMarkovModel model, int batchLength) {
    for (int sweep = 0; sweep < batchLength * (BATCH_COUNT / 4); sweep++) {
      chain.sweep();
    }
    int[] offsets = computeOffsets(model);
    int[][] batches = new int[BATCH_COUNT][offsets[offsets.length - 1]];
    for (int[] batch : batches) {
      for (int sweep = 0; sweep < batchLength; sweep++) {
        chain.sweep();
        countStates(chain, offsets, batch);
      }
    }
    return new StateCounts(batches);
  }

  /** Where each variable's states begin, and then their total number. */
  static int[] computeOffsets(MixedMarkovModel model) {
    int[] offsets = new int[model.variables().size() + 1];
    for (int variable = 1; variable < offsets.length; variable++) {
      offsets[variable] = offsets[variable - 1] + model.size(variable - 1);
    }
    return offsets;
  }

  private static void countStates(Chain chain, int[] offsets, int[] batch) {
    for (int variable = 0; variable < offsets.length - 1; variable++) {
      batch[offsets[variable] + (int) chain.value(variable)]++;
    }
  }
}
