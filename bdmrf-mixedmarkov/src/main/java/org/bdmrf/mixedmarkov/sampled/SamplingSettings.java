package org.bdmrf.mixedmarkov.sampled;

import java.time.Duration;
import java.util.OptionalInt;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.relaxation.GibbsSampler;
import org.bdmrf.sampling.Sampler;
import org.bdmrf.task.Seeds;

/**
 * How long a query may take, how much to sample, and with what.
 *
 * @param sweeps for each chain; if empty, as many as the precision needs, within the time limit
 * @param usesClock if not, the time limit stands for a fixed amount of work, and every result is
 *     reproducible
 */
public record SamplingSettings(
    Sampler<Posterior> sampler,
    int chains,
    OptionalInt sweeps,
    long seed,
    Duration timeLimit,
    boolean usesClock) {
  public static final int DEFAULT_TIME_LIMIT_SECONDS = 60;

  /** The visits to table cells that one core of a modest machine makes, as measured on grids. */
  public static final double WORK_PER_SECOND = 1e8;

  /** Enough that all chains rarely start in the same mode. */
  public static final int DEFAULT_CHAINS = 16;

  public static final SamplingSettings DEFAULT =
      new SamplingSettings(
          new GibbsSampler(),
          DEFAULT_CHAINS,
          OptionalInt.empty(),
          Seeds.DEFAULT,
          Duration.ofSeconds(DEFAULT_TIME_LIMIT_SECONDS),
          true);

  private static final int MAX_CHAINS = 1000;
  private static final int MIN_SWEEPS = 16;

  public SamplingSettings {
    if (!timeLimit.isPositive()) {
      throw new InputException("%s must be positive.", Setting.TIME_LIMIT);
    }
    if (chains < 2 || chains > MAX_CHAINS) {
      throw new InputException(
          "%s must be from 2 to %d, not %d.", Setting.CHAINS, MAX_CHAINS, chains);
    }
    if (sweeps.orElse(MIN_SWEEPS) < MIN_SWEEPS) {
      throw new InputException(
          "%s must be at least %d, not %d.", Setting.SWEEPS, MIN_SWEEPS, sweeps.getAsInt());
    }
  }

  public SamplingSettings withSampler(Sampler<Posterior> sampler) {
    return new SamplingSettings(sampler, chains, sweeps, seed, timeLimit, usesClock);
  }

  public SamplingSettings withChains(int chains) {
    return new SamplingSettings(sampler, chains, sweeps, seed, timeLimit, usesClock);
  }

  public SamplingSettings withSweeps(int sweeps) {
    return new SamplingSettings(
        sampler, chains, OptionalInt.of(sweeps), seed, timeLimit, usesClock);
  }

  public SamplingSettings withTimeLimit(Duration timeLimit) {
    return new SamplingSettings(sampler, chains, sweeps, seed, timeLimit, usesClock);
  }

  /** Stops after the work that the time limit stands for, however long that takes. */
  public SamplingSettings withoutClock() {
    return new SamplingSettings(sampler, chains, sweeps, seed, timeLimit, false);
  }

  /** The same settings, for a part of a query that gets a fraction of its time. */
  public SamplingSettings scaleTimeLimit(double fraction) {
    return withTimeLimit(Duration.ofMillis((long) Math.ceil(fraction * 1000 * getSeconds())));
  }

  /** The work that the time limit stands for, in cell visits. */
  public double estimateWork() {
    return WORK_PER_SECOND * getSeconds();
  }

  private double getSeconds() {
    return timeLimit.getSeconds() + timeLimit.getNano() / 1e9;
  }

  public SamplingSettings withSeed(long seed) {
    return new SamplingSettings(sampler, chains, sweeps, seed, timeLimit, usesClock);
  }
}
