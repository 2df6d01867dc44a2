package org.bdmrf.mixedmarkov.anytime;

import java.util.function.DoublePredicate;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;

/**
 * The effort that one query may take. Every decision depends on counted work alone; the clock can
 * only stop a stage of the query. A query that it never stops is therefore reproducible.
 */
public final class Budget {
  private final SamplingSettings settings;
  private final long startNanos = System.nanoTime();
  private double spent;

  /** Starts the clock. */
  public Budget(SamplingSettings settings) {
    this.settings = settings;
  }

  /** The work that the limit is expected to allow, in cell visits. */
  public double total() {
    return settings.estimateWork();
  }

  double spent() {
    return spent;
  }

  /** Counts work that was done, and returns whether more is allowed. */
  boolean spend(double work) {
    spent += work;
    return !isExhausted();
  }

  /** Like {@link #spend}, but also returns false once {@code maxWork} more has been spent. */
  DoublePredicate allocate(double maxWork) {
    double limit = spent + maxWork;
    return work -> spend(work) && spent < limit;
  }

  boolean isExhausted() {
    return settings.usesClock() ? hasElapsed(1) : spent >= total();
  }

  /** Whether the clock, if one is used, has passed a fraction of the time limit. */
  public boolean hasElapsed(double fraction) {
    double seconds = (System.nanoTime() - startNanos) / 1e9;
    return settings.usesClock() && seconds * SamplingSettings.WORK_PER_SECOND >= fraction * total();
  }
}
