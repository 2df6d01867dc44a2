package org.bdmrf.inference.sampling;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bdmrf.family.Family;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Tails;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.sampling.Sampler;

/**
 * What a {@link Sampler} of block-directed models draws from: some variables of one block, given
 * the others in a state. A chain works in that state, and reports values by the model's indexes.
 * Between sweeps the caller may change the state, as it moves on to another row's parents.
 */
public final class BlockTarget {
  /** A natural parameter that drives any bounded statistic to its bound. */
  public static final double EXTREME_ETA = 20;

  private static final double START_STANDARD_DEVIATIONS = 2;

  /** Where chains start. Chains from opposite bounds disagree if there is a second mode. */
  public enum Start {
    LOWER_BOUND,
    UPPER_BOUND,
    RANDOM
  }

  private final GibbsPartition partition;
  private final ModelState state;
  private final Start start;

  /** The state must hold values for all the variables that the given ones depend on. */
  public BlockTarget(Factorization model, int[] variables, ModelState state) {
    this(new GibbsPartition(model, variables), state, Start.RANDOM);
  }

  public BlockTarget(GibbsPartition partition, ModelState state, Start start) {
    this.partition = partition;
    this.state = state;
    this.start = start;
  }

  public Factorization model() {
    return partition.model;
  }

  public int[] variables() {
    return partition.variables.clone();
  }

  public ModelState state() {
    return state;
  }

  /** Moves the variables to a dispersed starting point. */
  public void disperse(RandomGenerator random) {
    for (int variable : partition.variables) {
      Family family = partition.model.family(variable);
      Tails tails = family.tails();
      double[] eta = new double[family.dimension()];
      Arrays.setAll(eta, component -> clampEta(0, family.tails(component)));
      if (family instanceof ScalarFamily scalar) {
        double distance =
            Range.of(tails).isBounded()
                ? EXTREME_ETA
                : START_STANDARD_DEVIATIONS / Math.sqrt(scalar.variance(eta[0]));
        int direction =
            switch (start) {
              case LOWER_BOUND -> -1;
              case UPPER_BOUND -> 1;
              case RANDOM -> random.nextInt(3) - 1;
            };
        eta[0] = clampEta(eta[0] + direction * distance, tails);
      }
      state.set(variable, family.sample(eta, random));
    }
  }

  GibbsPartition partition() {
    return partition;
  }

  private static double clampEta(double eta, Tails tails) {
    double margin = Math.min(1, (tails.highestEta() - tails.lowestEta()) / 2);
    return Math.min(Math.max(eta, tails.lowestEta() + margin), tails.highestEta() - margin);
  }
}
