package org.bdmrf.inference.sampling;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.NodeConditional;
import org.bdmrf.inference.exact.FiniteEnumeration;
import org.bdmrf.inference.exact.GaussianSet;

/** Linked variables of one block, grouped as a Gibbs sweep updates them. */
public final class GibbsPartition implements Serializable {
  private static final int UPDATE_COST = 20;

  /** The operation budget of a sweep's coupled groups is this plus a term for each variable. */
  private static final int GROUP_BASE_BUDGET = 4000;

  private static final int GROUP_BUDGET_PER_VARIABLE = 100;

  final Factorization model;
  final int[] variables;
  private final List<GaussianSet> gaussianSets = new ArrayList<>();
  private final NodeConditional[] singleNodes;
  private final List<FiniteEnumeration> groups = new ArrayList<>();

  public GibbsPartition(Factorization model, int[] variables) {
    this.model = model;
    this.variables = variables;
    BitSet singleVariables = ConnectedComponents.toBitSet(variables);
    BitSet gaussians = ConnectedComponents.toBitSet(GaussianSet.findEligible(model, variables));
    for (int[] linked : ConnectedComponents.of(model, gaussians)) {
      Optional<GaussianSet> set =
          linked.length > 1 ? GaussianSet.of(model, linked) : Optional.empty();
      if (set.isPresent()) {
        gaussianSets.add(set.get());
        singleVariables.andNot(ConnectedComponents.toBitSet(linked));
      }
    }
    singleNodes = singleVariables.stream().mapToObj(model::node).toArray(NodeConditional[]::new);
    List<CoupledGroupFinder.CoupledGroup> coupledGroups =
        CoupledGroupFinder.findGroups(model, variables, gaussians);
    double budget = GROUP_BASE_BUDGET + (double) GROUP_BUDGET_PER_VARIABLE * variables.length;
    for (CoupledGroupFinder.CoupledGroup group : coupledGroups) {
      FiniteEnumeration.of(model, group.members(), group.leaves(), budget / coupledGroups.size())
          .ifPresent(groups::add);
    }
  }

  public Factorization model() {
    return model;
  }

  /** The sets of linked Gaussians that are drawn together. */
  public List<int[]> listGaussianSets() {
    return gaussianSets.stream().map(GaussianSet::variables).toList();
  }

  /** The variables in none of the {@link #listGaussianSets}. */
  public int[] listSingleVariables() {
    return Arrays.stream(singleNodes).mapToInt(NodeConditional::variable).toArray();
  }

  /** The finite variables of each coupled group, which a sweep draws once more. */
  public List<int[]> listGroups() {
    return groups.stream().map(FiniteEnumeration::variables).toList();
  }

  /** Whether no precision is moderated, and no coupled group integrates out its neighbors. */
  public boolean hasOnlyPlainUpdates() {
    return Arrays.stream(variables).noneMatch(variable -> model.node(variable).hasSquare())
        && gaussianSets.stream().allMatch(GaussianSet::hasConstantPrecision)
        && groups.stream().noneMatch(FiniteEnumeration::hasMarginalizedVariables);
  }

  /** Draws every variable once, linked Gaussians first, and then each coupled group. */
  public void sweep(ModelState state, RandomGenerator random) {
    for (GaussianSet set : gaussianSets) {
      set.draw(state, random);
    }
    for (NodeConditional node : singleNodes) {
      node.update(state, random);
    }
    for (FiniteEnumeration group : groups) {
      group.draw(state, random);
    }
  }

  /** The approximate operation count of a sweep. */
  public double estimateCost() {
    return gaussianSets.stream().mapToDouble(GaussianSet::estimateCost).sum()
        + Arrays.stream(singleNodes).mapToDouble(node -> UPDATE_COST + node.inputs().length).sum()
        + estimateGroupCost();
  }

  /** The part of {@link #estimateCost} that is due to the coupled groups. */
  public double estimateGroupCost() {
    return groups.stream().mapToDouble(FiniteEnumeration::estimateCost).sum();
  }
}
