package org.bdmrf.inference.bootstrap;

import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;

/**
 * How much resampling to do.
 *
 * @param replicates resamples with replacement, for intervals and tests
 * @param caseDrops subsamples at each of ten sizes, for the CS coefficient; 0 for none
 */
public record BootstrapSettings(int replicates, int caseDrops) {
  public static final int DEFAULT_REPLICATES = 1000;

  private static final int MAX_RESAMPLE_COUNT = 100_000;

  public BootstrapSettings {
    if (replicates < 2 || replicates > MAX_RESAMPLE_COUNT) {
      throw new InputException(
          "%s must be from 2 to %d, not %d.", Setting.REPLICATES, MAX_RESAMPLE_COUNT, replicates);
    }
    if (caseDrops < 0 || caseDrops > MAX_RESAMPLE_COUNT) {
      throw new InputException(
          "%s must be from 0 to %d, not %d.", Setting.CASE_DROPS, MAX_RESAMPLE_COUNT, caseDrops);
    }
  }

  /** With as many subsamples in all as there are replicates. */
  public BootstrapSettings(int replicates) {
    this(replicates, (replicates + 9) / 10);
  }
}
