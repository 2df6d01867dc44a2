package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.family.Family;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Support;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.NodeConditional;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.inference.exact.ClosedForm;
import org.bdmrf.inference.exact.GaussianSet;
import org.bdmrf.sampling.Chain;

/**
 * Metropolis moves for variables that are strongly coupled to their neighbors. Pivots change from h
 * to h' by a symmetric proposal, and their neighbors x, the collapsed sets, are resampled in
 * sequence. The reverse move resamples them in the opposite order, so the acceptance ratio is p(h',
 * x) / p(h, x) times the product of p(x_j | h, c_j) / p(x_j | h', c_j), where c_j is the other
 * sets' values when j is resampled. Sets that are not linked to each other are thereby integrated
 * out.
 */
final class CollapsedMetropolisMove implements Serializable {
  private static final int MAX_SINGLE_PIVOT_MOVES = 16;

  /** A step is within this many powers of ten of the family's standard deviation. */
  private static final double STEP_DECADES = 2;

  /** One variable, or linked Gaussians. */
  private record CollapsedSet(int[] variables, ClosedForm form) implements Serializable {}

  /**
   * A finite or a tilted variable, or a bounded count that is linked to Gaussians or to other such
   * counts.
   *
   * @param values its support; empty if it moves by a random walk
   * @param collapsedSets the indexes of those that depend on it
   */
  private record Pivot(NodeConditional node, double[] values, BitSet collapsedSets)
      implements Serializable {}

  private final Factorization model;
  private final List<CollapsedSet> collapsedSets = new ArrayList<>();
  private final List<Pivot> pivots = new ArrayList<>();

  CollapsedMetropolisMove(Factorization model, int[] variables) {
    this.model = model;
    BitSet others = ConnectedComponents.toBitSet(variables);
    int[] gaussians = GaussianSet.findEligible(model, variables);
    BitSet gaussianNeighbors = ConnectedComponents.findInputs(model, gaussians);
    for (int[] linked : ConnectedComponents.of(model, ConnectedComponents.toBitSet(gaussians))) {
      GaussianSet.of(model, linked)
          .ifPresent(set -> collapsedSets.add(new CollapsedSet(linked, set)));
      others.andNot(ConnectedComponents.toBitSet(linked));
    }
    for (int variable : others.stream().toArray()) {
      NodeConditional node = model.node(variable);
      double[] values = SupportValues.enumerate(model.family(variable));
      boolean usesRandomWalk =
          node.isTilted()
              || ((gaussianNeighbors.get(variable) || isFirstLinkedCount(node, others))
                  && SaturationDetector.isBoundedCount(model.family(variable)));
      if (values.length == 0
          ? usesRandomWalk
          : values.length > 1 && !hasHubNeighbor(node, others)) {
        pivots.add(new Pivot(node, values, new BitSet()));
      } else if (!node.isTilted()) {
        int[] singleton = {variable};
        collapsedSets.add(
            new CollapsedSet(singleton, ClosedForm.of(model, singleton, 0).orElseThrow()));
      }
    }
    for (int index = 0; index < collapsedSets.size(); index++) {
      BitSet inputs = ConnectedComponents.findInputs(model, collapsedSets.get(index).variables());
      for (Pivot pivot : pivots) {
        pivot.collapsedSets().set(index, inputs.get(pivot.node().variable()));
      }
    }
  }

  boolean isEmpty() {
    return pivots.isEmpty();
  }

  /** A Gibbs chain that applies this move after every sweep. */
  Chain startChain(BlockTarget target, RandomGenerator random) {
    Chain gibbs = new BlockGibbsSampler().start(target, random);
    return new StateChain(
        target.state(),
        () -> {
          gibbs.sweep();
          sweep(target.state(), random);
        });
  }

  /** Moves some pivots singly, and then a random fraction jointly, as coupled pivots require. */
  void sweep(ModelState state, RandomGenerator random) {
    for (int i = 0; i < Math.min(MAX_SINGLE_PIVOT_MOVES, pivots.size()); i++) {
      applyMove(List.of(pivots.get(random.nextInt(pivots.size()))), state, random);
    }
    double fraction = random.nextDouble();
    applyMove(pivots.stream().filter(_ -> random.nextDouble() < fraction).toList(), state, random);
  }

  /** Whether bounded counts are among a node's neighbors, and no pivot is. */
  private boolean isFirstLinkedCount(NodeConditional node, BitSet candidates) {
    int[] neighbors = Arrays.stream(node.inputs()).filter(candidates::get).toArray();
    List<Family> families = Arrays.stream(neighbors).mapToObj(model::family).toList();
    return families.stream().anyMatch(SaturationDetector::isBoundedCount)
        && families.stream().allMatch(family -> SupportValues.enumerate(family).length == 0)
        && pivots.stream()
            .allMatch(pivot -> Arrays.binarySearch(neighbors, pivot.node().variable()) < 0);
  }

  /** Whether a finite neighbor has more than twice the node's degree. */
  private boolean hasHubNeighbor(NodeConditional node, BitSet candidates) {
    return Arrays.stream(node.inputs())
        .filter(other ->
            candidates.get(other) && SupportValues.enumerate(model.family(other)).length > 1)
        .anyMatch(other -> model.node(other).inputs().length > 2 * node.inputs().length + 2);
  }

  private void applyMove(List<Pivot> selected, ModelState state, RandomGenerator random) {
    int[] pivotVariables = new int[selected.size()];
    double[] proposed = new double[pivotVariables.length];
    BitSet affected = new BitSet();
    for (int i = 0; i < pivotVariables.length; i++) {
      pivotVariables[i] = selected.get(i).node().variable();
      proposed[i] = proposeValue(selected.get(i), state.value(pivotVariables[i]), random);
      affected.or(selected.get(i).collapsedSets());
    }
    double[] current = state.values(pivotVariables);
    double logRatio = 0;
    for (int i = 0; i < pivotVariables.length; i++) {
      logRatio -= model.node(pivotVariables[i]).logWeight(state);
      state.set(pivotVariables[i], proposed[i]);
      logRatio += model.node(pivotVariables[i]).logWeight(state);
    }
    CollapsedSet[] sequence = orderRandomly(affected, random);
    double[][] others = new double[sequence.length][];
    for (int j = 0; j < sequence.length; j++) {
      others[j] = state.values(sequence[j].variables());
      logRatio -= sequence[j].form().logLikelihood(state);
      sequence[j].form().draw(state, random);
    }
    state.set(pivotVariables, current);
    for (int j = sequence.length - 1; j >= 0; j--) {
      double[] drawn = state.values(sequence[j].variables());
      state.set(sequence[j].variables(), others[j]);
      others[j] = drawn;
      logRatio += sequence[j].form().logLikelihood(state);
    }
    if (logRatio + random.nextExponential() >= 0) {
      state.set(pivotVariables, proposed);
      for (int j = 0; j < sequence.length; j++) {
        state.set(sequence[j].variables(), others[j]);
      }
    }
  }

  private CollapsedSet[] orderRandomly(BitSet selected, RandomGenerator random) {
    CollapsedSet[] sequence = new CollapsedSet[selected.cardinality()];
    boolean reversed = random.nextBoolean();
    for (int j = 0, index = -1; j < sequence.length; j++) {
      index = selected.nextSetBit(index + 1);
      sequence[reversed ? sequence.length - 1 - j : j] = collapsedSets.get(index);
    }
    return sequence;
  }

  /** Any other value, or a step whose length does not depend on the state. */
  private double proposeValue(Pivot pivot, double current, RandomGenerator random) {
    double[] values = pivot.values();
    if (values.length > 0) {
      double other = values[random.nextInt(values.length - 1)];
      return other == current ? values[values.length - 1] : other;
    }
    int variable = pivot.node().variable();
    if (!(model.family(variable) instanceof ScalarFamily family)) {
      return current;
    }
    double length = drawStepLength(family, model.model().intercepts().get(variable)[0], random);
    double proposed = random.nextBoolean() ? current + length : current - length;
    return family.support().contains(proposed) ? proposed : current;
  }

  /** A bounded count's modes can lie anywhere in its range. */
  private static double drawStepLength(
      ScalarFamily family, double intercept, RandomGenerator random) {
    if (SaturationDetector.isBoundedCount(family)) {
      double range = family.tails().highest() - family.tails().lowest();
      return Math.floor(Math.pow(range + 2, random.nextDouble()));
    }
    double step =
        Math.sqrt(family.variance(intercept))
            * Math.pow(10, random.nextDouble(-STEP_DECADES, STEP_DECADES));
    return family.support() instanceof Support.Counts ? Math.ceil(step) : step;
  }
}
