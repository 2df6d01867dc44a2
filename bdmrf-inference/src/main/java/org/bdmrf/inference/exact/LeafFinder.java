package org.bdmrf.inference.exact;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.NodeConditional;
import org.bdmrf.inference.conditional.SupportValues;

/**
 * Finds the variables that depend only on a few finite variables, and so integrate out in closed
 * form.
 */
public final class LeafFinder {
  private LeafFinder() {}

  /**
   * The closed form of a component that is finite or Gaussian except for its leaves: plain scalar
   * nodes that are linked neither to a Gaussian nor to each other.
   *
   * @param budget the maximum operation count of one sum over the finite variables
   */
  public static Optional<ClosedForm> marginalizeLeaves(
      Factorization model, int[] component, double budget) {
    int[] gaussians = GaussianSet.findEligible(model, component);
    BitSet excluded = ConnectedComponents.findInputs(model, gaussians);
    excluded.or(ConnectedComponents.toBitSet(gaussians));
    BitSet leaves = new BitSet();
    for (NodeConditional node : sortCandidates(model, component)) {
      int variable = node.variable();
      if (!excluded.get(variable)
          && node.isPlain()
          && model.family(variable) instanceof ScalarFamily) {
        leaves.set(variable);
        excluded.or(ConnectedComponents.toBitSet(node.inputs()));
      }
    }
    int[] remaining = Arrays.stream(component).filter(variable -> !leaves.get(variable)).toArray();
    return FiniteEnumeration.of(model, remaining, leaves.stream().toArray(), budget)
        .map(ClosedForm.class::cast);
  }

  /** Nodes of infinite support first, then by ascending degree. */
  private static List<NodeConditional> sortCandidates(Factorization model, int[] component) {
    Comparator<NodeConditional> order =
        Comparator.comparing(
            node -> SupportValues.enumerate(model.family(node.variable())).length > 0);
    return Arrays.stream(component)
        .mapToObj(model::node)
        .sorted(order.thenComparingInt(node -> node.inputs().length))
        .toList();
  }
}
