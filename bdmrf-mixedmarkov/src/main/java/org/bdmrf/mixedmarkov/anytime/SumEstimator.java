package org.bdmrf.mixedmarkov.anytime;

import java.util.function.DoublePredicate;
import org.bdmrf.mixedmarkov.sampled.SampledInference;

/**
 * The partition function and marginals, by importance sampling in rounds. Each round samples for
 * half the work that has been spent so far. The next gets a larger tree, and more particles if the
 * runs' weights vary much; either starts a new sample.
 */
final class SumEstimator {
  private static final int FIRST_PARTICLE_COUNT = 16;
  private static final int PARTICLE_GROWTH = 4;

  /** Below this ratio of effective runs to runs, more particles are worth more than more runs. */
  private static final double MIN_EFFICIENCY = 0.5;

  /** A step of the sampler cannot be stopped, so it may take only this fraction of the budget. */
  private static final double MAX_STEP_FRACTION = 0.03;

  /** In cell visits, whatever the budget. It bounds the particles' memory. */
  private static final double MAX_STEP_WORK = 2e8;

  private final Budget budget;
  private final MiniBucketSequence trees;
  private final ImportanceSampler sampler;
  private int particleCount = FIRST_PARTICLE_COUNT;
  private double stepWork;
  private WeightedSample current;
  private WeightedSample best;

  /** Runs the first round, whatever the budget. */
  SumEstimator(MiniBucketSequence trees, ImportanceSampler sampler, Budget budget) {
    this.trees = trees;
    this.sampler = sampler;
    this.budget = budget;
    current = sampler.createSample();
    best = current;
    runRound();
  }

  /**
   * The latest sample with any weight, unless it is too new to replace a reliable one. An earlier
   * sample that looks more precise has usually missed the heavy runs.
   */
  WeightedSample sample() {
    return best;
  }

  double upperBound() {
    return trees.upperBound();
  }

  /** Runs whole rounds until the sample is precise or the budget has spent {@code maxSpent}. */
  void runUntil(double maxSpent) {
    while (!isPrecise() && budget.spent() < maxSpent && !budget.isExhausted()) {
      boolean addsParticles =
          current.computeEffectiveSize() < MIN_EFFICIENCY * current.count()
              && PARTICLE_GROWTH * stepWork
                  <= Math.min(MAX_STEP_WORK, MAX_STEP_FRACTION * budget.total());
      particleCount *= addsParticles ? PARTICLE_GROWTH : 1;
      if (trees.advance() || addsParticles) {
        current = sampler.createSample();
      }
      if (!budget.isExhausted()) {
        runRound();
      }
    }
  }

  private void runRound() {
    DoublePredicate mayContinue = budget.allocate(budget.spent() / 2);
    do {
      stepWork = sampler.extendSample(trees.tree(), particleCount, current);
      if (current.computeEffectiveSize() > 0
          && (current.count() >= WeightedSample.MIN_EFFECTIVE_SIZE || !best.isReliable())) {
        best = current;
      }
    } while (mayContinue.test(stepWork) && !isPrecise());
  }

  private boolean isPrecise() {
    return best.isReliable() && best.computeMaxError() <= SampledInference.TARGET_ERROR;
  }
}
