package org.bdmrf.inference.sampling;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.bdmrf.family.Family;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.inference.conditional.SupportValues;

/**
 * Finds the finite variables that single-site updates rarely change: a subtype that shifts many
 * genes at once, or indicators that exclude each other. They mix when drawn jointly with their
 * neighbors.
 */
final class CoupledGroupFinder {
  /**
   * The log odds ratio between one step of each of two finite variables above which they are
   * coupled.
   */
  private static final double MIN_COUPLING_LOG_ODDS = 8;

  /** The shift of the unbounded neighbors, in standard deviations, that separates two modes. */
  private static final double MIN_MODE_SEPARATION = 4;

  private final Factorization model;
  private final BitSet gaussians;

  /** The plain scalar variables with too many values to list, Gaussians among them. */
  private final BitSet scalars = new BitSet();

  /** By variable, the maximum change of a statistic from one value to the next; 0 if not finite. */
  private final double[] steps;

  private CoupledGroupFinder(Factorization model, int[] variables, BitSet gaussians) {
    this.model = model;
    this.gaussians = gaussians;
    steps = new double[model.size()];
    for (int variable : variables) {
      steps[variable] = computeMaxStep(model.family(variable));
      scalars.set(
          variable,
          steps[variable] == 0
              && model.family(variable) instanceof ScalarFamily
              && model.node(variable).isPlain());
    }
  }

  /**
   * Variables to be drawn together.
   *
   * @param members finite variables, and the Gaussians that they are linked to if they shift those
   *     far
   * @param leaves their other neighbors, which are not linked among themselves or to those
   */
  record CoupledGroup(int[] members, int[] leaves) {}

  static List<CoupledGroup> findGroups(Factorization model, int[] variables, BitSet gaussians) {
    CoupledGroupFinder finder = new CoupledGroupFinder(model, variables, gaussians);
    List<CoupledGroup> groups = new ArrayList<>();
    BitSet visited = new BitSet();
    for (int variable : variables) {
      if (finder.steps[variable] > 0 && !visited.get(variable)) {
        BitSet group = finder.findCoupledVariables(variable);
        visited.or(group);
        if (group.stream().mapToDouble(finder::computeSeparation).sum() > MIN_MODE_SEPARATION) {
          groups.add(finder.addNeighbors(group));
        } else if (group.cardinality() > 1) {
          groups.add(new CoupledGroup(group.stream().toArray(), new int[0]));
        }
      }
    }
    return groups;
  }

  private CoupledGroup addNeighbors(BitSet finite) {
    BitSet linked = ConnectedComponents.findInputs(model, finite.stream().toArray());
    BitSet members = (BitSet) linked.clone();
    members.and(gaussians);
    BitSet excluded = ConnectedComponents.findInputs(model, members.stream().toArray());
    members.or(finite);
    linked.and(scalars);
    BitSet leaves = new BitSet();
    for (int other : linked.stream().toArray()) {
      if (!gaussians.get(other) && !excluded.get(other)) {
        leaves.set(other);
        excluded.or(ConnectedComponents.toBitSet(model.node(other).inputs()));
      }
    }
    return new CoupledGroup(members.stream().toArray(), leaves.stream().toArray());
  }

  private BitSet findCoupledVariables(int first) {
    BitSet group = ConnectedComponents.toBitSet(first);
    List<Integer> queue = new ArrayList<>(List.of(first));
    for (int head = 0; head < queue.size(); head++) {
      int variable = queue.get(head);
      for (Monomial term : model.termsOf(variable)) {
        int other = findOtherEndpoint(term, variable);
        double logOdds = Math.abs(term.weight()) * steps[variable] * steps[other];
        if (logOdds > MIN_COUPLING_LOG_ODDS && !group.get(other)) {
          group.set(other);
          queue.add(other);
        }
      }
    }
    return group;
  }

  /**
   * How far a step of a variable shifts its unbounded neighbors, in standard deviations. A
   * neighbor's variance at its intercept approximates its marginal variance.
   */
  private double computeSeparation(int variable) {
    double squares = 0;
    for (Monomial term : model.termsOf(variable)) {
      int other = findOtherEndpoint(term, variable);
      if (scalars.get(other) && model.family(other) instanceof ScalarFamily scalar) {
        squares +=
            Math.pow(term.weight() * steps[variable], 2)
                * scalar.variance(model.model().intercepts().get(other)[0]);
      }
    }
    return Math.sqrt(squares / model.family(variable).dimension());
  }

  /** The variable itself, unless the term is an edge. */
  private int findOtherEndpoint(Monomial term, int variable) {
    int[] endpoints = term.features();
    return endpoints.length == 2
        ? model.variableOf(endpoints[0]) + model.variableOf(endpoints[1]) - variable
        : variable;
  }

  private static double computeMaxStep(Family family) {
    double[] values = SupportValues.enumerate(family);
    double step = 0;
    for (int i = 1; i < values.length; i++) {
      double change = family.statistic(values[i], 0) - family.statistic(values[i - 1], 0);
      step = Math.max(step, Math.abs(change));
    }
    return step;
  }
}
