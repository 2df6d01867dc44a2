package org.bdmrf.estimation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.data.InputException;
import org.bdmrf.family.Family;
import org.bdmrf.family.Signs;
import org.bdmrf.family.Tails;
import org.bdmrf.model.BlockGraph;

/** Which predictors each node may take, with which signs, and which it takes without penalty. */
public final class Candidates implements Serializable {
  /**
   * The limit on all the coefficients between two variables.
   *
   * @param byComponent whether they are several, and limited separately in a {@link SignCone}
   */
  private record Limit(Signs signs, boolean byComponent) implements Serializable {
    static final Limit NONE = new Limit(Signs.ANY, false);
    static final Limit CLOSED = new Limit(Signs.NEITHER, false);
  }

  private final BlockGraph graph;

  /** Variables of one kind have the same signs with any other. */
  private final int[] kinds;

  /** By the kinds of the node and of the predictor. */
  private final Limit[][] withinBlock;

  private final Limit[][] fromParent;
  private final BitSet[] required;
  private final BitSet[] forbidden;

  /**
   * Covariates are required in every node.
   *
   * @param signLimits whether to keep to the signs under which a joint model exists
   */
  public Candidates(BlockGraph graph, EdgeConstraints constraints, boolean signLimits) {
    this.graph = graph;
    kinds = new int[graph.size()];
    List<Family> representatives = classifyFamilies();
    withinBlock = new Limit[representatives.size()][representatives.size()];
    fromParent = new Limit[representatives.size()][representatives.size()];
    for (int node = 0; node < representatives.size(); node++) {
      for (int predictor = 0; predictor < representatives.size(); predictor++) {
        withinBlock[node][predictor] =
            signLimits
                ? computeSignLimit(representatives.get(node), representatives.get(predictor), false)
                : Limit.NONE;
        fromParent[node][predictor] =
            signLimits
                ? computeSignLimit(representatives.get(node), representatives.get(predictor), true)
                : Limit.NONE;
      }
    }
    required = toAdjacency(constraints.required());
    forbidden = toAdjacency(constraints.forbidden());
    constraints.required().forEach(this::requirePossible);
    for (int covariate = 0; covariate < graph.size(); covariate++) {
      for (int node = 0; graph.isCovariate(covariate) && node < graph.size(); node++) {
        required[node].set(covariate);
      }
    }
  }

  /** Whether the blocks and the user let the predictor enter the node's regression. */
  public boolean isOpen(int node, int predictor) {
    boolean reaches =
        graph.blockOf(node) == graph.blockOf(predictor) || graph.isParent(predictor, node);
    return reaches && node != predictor && !graph.isGiven(node) && !forbidden[node].get(predictor);
  }

  /**
   * The signs that the predictor's coefficient may have; neither, if it may not enter. A block of
   * coefficients that may enter has any sign here, and its limits in {@link Design#findSignCone}.
   */
  public Signs signs(int node, int predictor) {
    return getLimit(node, predictor).signs();
  }

  /** Whether the predictor enters with a block of coefficients, of which some have sign limits. */
  public boolean isLimitedByComponent(int node, int predictor) {
    return getLimit(node, predictor).byComponent();
  }

  private Limit getLimit(int node, int predictor) {
    if (!isOpen(node, predictor)) {
      return Limit.CLOSED;
    }
    return (isDirected(node, predictor) ? fromParent : withinBlock)[kinds[node]][kinds[predictor]];
  }

  /** Whether the predictor, if it may enter, does so without penalty or test. */
  public boolean isRequired(int node, int predictor) {
    return required[node].get(predictor);
  }

  BitSet required(int node) {
    return required[node];
  }

  /** Two variables with equal keys have the same rules with any third. */
  List<Object> createRuleKey(int variable) {
    return List.of(
        graph.blockOf(variable), kinds[variable], required[variable], forbidden[variable]);
  }

  /** Whether the families rule out a sign for any pair that the blocks let be linked. */
  public boolean limitsSigns() {
    Map<List<Integer>, Integer> representatives = new LinkedHashMap<>();
    for (int node = 0; node < kinds.length; node++) {
      for (int other : representatives.values()) {
        if (isOpen(node, other) && !getLimit(node, other).equals(Limit.NONE)) {
          return true;
        }
      }
      representatives.putIfAbsent(List.of(graph.blockOf(node), kinds[node]), node);
    }
    return false;
  }

  public boolean isDirected(int node, int predictor) {
    return graph.blockOf(node) != graph.blockOf(predictor);
  }

  /** Returns one family of each kind. */
  private List<Family> classifyFamilies() {
    Map<List<Object>, Integer> known = new HashMap<>();
    List<Family> representatives = new ArrayList<>();
    for (int variable = 0; variable < kinds.length; variable++) {
      Family family = graph.variable(variable).family();
      List<Object> kind = new ArrayList<>(List.of(family.dimension() == 1));
      for (Tails tails : collectTails(family)) {
        kind.add(tails.lower().getClass());
        kind.add(tails.upper().getClass());
      }
      if (known.putIfAbsent(kind, representatives.size()) == null) {
        representatives.add(family);
      }
      kinds[variable] = known.getOrDefault(kind, 0);
    }
    return representatives;
  }

  private static Limit computeSignLimit(Family node, Family predictor, boolean directed) {
    Set<Signs> limits = EnumSet.noneOf(Signs.class);
    for (Tails nodeTails : collectTails(node)) {
      for (Tails predictorTails : collectTails(predictor)) {
        limits.add(Signs.between(predictorTails, nodeTails, directed));
      }
    }
    Signs first = limits.iterator().next();
    boolean uniform = limits.size() == 1 && (first == Signs.ANY || first == Signs.NEITHER);
    return uniform || node.dimension() * predictor.dimension() == 1
        ? new Limit(first, false)
        : new Limit(Signs.ANY, true);
  }

  private static Set<Tails> collectTails(Family family) {
    Set<Tails> tails = new LinkedHashSet<>();
    for (int component = 0; component < family.dimension(); component++) {
      tails.add(family.tails(component));
    }
    return tails;
  }

  private BitSet[] toAdjacency(Set<EdgeConstraints.Pair> pairs) {
    BitSet[] toAdjacency = new BitSet[graph.size()];
    Arrays.setAll(toAdjacency, _ -> new BitSet(0));
    for (EdgeConstraints.Pair pair : pairs) {
      int first = graph.indexOf(pair.first());
      int second = graph.indexOf(pair.second());
      toAdjacency[first].set(second);
      toAdjacency[second].set(first);
    }
    return toAdjacency;
  }

  private void requirePossible(EdgeConstraints.Pair pair) {
    int earlier = Math.min(graph.indexOf(pair.first()), graph.indexOf(pair.second()));
    int later = Math.max(graph.indexOf(pair.first()), graph.indexOf(pair.second()));
    if (signs(later, earlier) == Signs.NEITHER) {
      throw new InputException(
          "The required edge between '%s' and '%s' cannot exist: %s.",
          pair.first(),
          pair.second(),
          isOpen(later, earlier)
              ? "their families allow none. Leave the families to be inferred"
              : "it needs two variables of one block, or of a block and its parent");
    }
  }
}
