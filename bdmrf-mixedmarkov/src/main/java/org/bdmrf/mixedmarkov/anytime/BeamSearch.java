package org.bdmrf.mixedmarkov.anytime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.ScoredStates;

/**
 * Assigns a mini-bucket tree's inexact variables in order, keeping the partial configurations with
 * the greatest sums of residuals. The other variables are then optimized exactly.
 */
final class BeamSearch {
  /** The measured cost of extending one configuration by one variable, in cell visits. */
  private static final int EXTENSION_WORK = 50;

  /** Bounds the memory: the width times the number of variables. */
  private static final int MAX_STORED_STATES = 1 << 22;

  private final BucketTree tree;
  private final int[] sizes;
  private final int[] inexactVariables;
  private final int[] exactVariables;

  BeamSearch(BucketTree tree, int[] sizes, EliminationOrder order) {
    this.tree = tree;
    this.sizes = sizes;
    BitSet inexact = tree.findInexactVariables();
    inexactVariables = Arrays.stream(order.listReversed()).filter(inexact::get).toArray();
    exactVariables = Arrays.stream(order.listReversed()).filter(v -> !inexact.get(v)).toArray();
  }

  /**
   * The best configuration of a beam as wide as {@code work} allows. It may have weight 0.
   *
   * @param temperature the scale of the Gumbel noise on each residual, which makes searches differ
   */
  int[] findConfiguration(double work, double temperature, RandomGenerator random) {
    double widthWork =
        1 + Arrays.stream(inexactVariables).mapToDouble(v -> EXTENSION_WORK + 5 * sizes[v]).sum();
    int width =
        (int)
            Math.max(
                1, Math.min(work / widthWork, (double) MAX_STORED_STATES / (1 + sizes.length)));
    List<ScoredStates> beam = List.of(new ScoredStates(new int[sizes.length], 0));
    for (int variable : inexactVariables) {
      beam = extendBeam(beam, variable, width, temperature, random);
    }
    beam = List.of(beam.stream().reduce(ScoredStates::selectBetter).orElseThrow());
    for (int variable : exactVariables) {
      beam = extendBeam(beam, variable, 1, 0, random);
    }
    return beam.getFirst().states();
  }

  private List<ScoredStates> extendBeam(
      List<ScoredStates> beam,
      int variable,
      int width,
      double temperature,
      RandomGenerator random) {
    int size = sizes[variable];
    double[] row = new double[size];
    double[] scores = new double[beam.size() * size];
    for (int i = 0; i < beam.size(); i++) {
      tree.computeResiduals(variable, beam.get(i).states(), row);
      for (int state = 0; state < size; state++) {
        double noise = -temperature * Math.log(random.nextExponential());
        scores[i * size + state] = beam.get(i).logWeight() + row[state] + noise;
      }
    }
    double[] sorted = scores.clone();
    Arrays.sort(sorted);
    // Dead ends are kept only if there is nothing else.
    double cutoff =
        Math.max(
            sorted[Math.max(0, sorted.length - width)],
            Math.min(sorted[sorted.length - 1], -Double.MAX_VALUE));
    List<ScoredStates> extended = new ArrayList<>();
    for (int i = 0, previousParent = -1; i < scores.length && extended.size() < width; i++) {
      if (scores[i] >= cutoff) {
        int[] parent = beam.get(i / size).states();
        int[] states = i / size == previousParent ? parent.clone() : parent;
        previousParent = i / size;
        states[variable] = i % size;
        extended.add(new ScoredStates(states, scores[i]));
      }
    }
    return extended;
  }
}
