package org.bdmrf.inference.pointer;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * The predictors of a mixture of regressions, by role.
 *
 * @param branches each branch's target, or a negative number for a branch without one
 * @param shared in every branch, with one coefficient
 * @param neighbors in the child's own block
 * @param context in the log weights of the branches
 * @param nilContext in the log weight of nil alone
 */
record MixtureStructure(
    List<Integer> branches,
    List<Integer> shared,
    List<Integer> neighbors,
    List<Integer> context,
    List<Integer> nilContext)
    implements Serializable {
  /** The branch that every mixture has. In a pointer it comes first. */
  static final int NIL = -1;

  /** The predictor whose one column is all ones. */
  static final int CONSTANT = -1;

  /** What a block of coefficients adds to. */
  enum Role {
    /** The natural parameter of one branch. */
    BRANCH,
    SHARED,
    NEIGHBOR,
    /** The log weight of one branch. */
    CONTEXT
  }

  /** A block of coefficients. One that is common to all branches has the branch {@link #NIL}. */
  record Effect(Role role, int branch, int predictor) implements Serializable {
    static Effect ofShared(int predictor) {
      return new Effect(Role.SHARED, NIL, predictor);
    }
  }

  List<Integer> targets() {
    return branches.stream().filter(branch -> branch >= 0).toList();
  }

  /** The variables with an edge to the child. */
  List<Integer> listLinkedVariables() {
    return Stream.of(targets(), shared, neighbors).flatMap(List::stream).toList();
  }

  List<Effect> listEffects() {
    List<Effect> effects = new ArrayList<>();
    shared.forEach(predictor -> effects.add(new Effect(Role.SHARED, NIL, predictor)));
    neighbors.forEach(predictor -> effects.add(new Effect(Role.NEIGHBOR, NIL, predictor)));
    nilContext.forEach(predictor -> effects.add(new Effect(Role.CONTEXT, NIL, predictor)));
    for (int branch : branches) {
      effects.add(new Effect(Role.BRANCH, branch, CONSTANT));
      if (branch >= 0) {
        effects.add(new Effect(Role.BRANCH, branch, branch));
      }
      effects.add(new Effect(Role.CONTEXT, branch, CONSTANT));
      context.forEach(predictor -> effects.add(new Effect(Role.CONTEXT, branch, predictor)));
    }
    return effects;
  }

  /** The structure in which a variable is no target, shared predictor or neighbor. */
  MixtureStructure without(int variable) {
    return new MixtureStructure(
        remove(branches, variable),
        remove(shared, variable),
        remove(neighbors, variable),
        context,
        nilContext);
  }

  MixtureStructure withBranch(int branch) {
    return new MixtureStructure(
        add(branches, branch), remove(shared, branch), neighbors, context, nilContext);
  }

  MixtureStructure withShared(int predictor) {
    return new MixtureStructure(
        remove(branches, predictor), add(shared, predictor), neighbors, context, nilContext);
  }

  MixtureStructure withContext(int predictor) {
    return new MixtureStructure(branches, shared, neighbors, add(context, predictor), nilContext);
  }

  MixtureStructure withNilContext(int predictor) {
    return new MixtureStructure(branches, shared, neighbors, context, add(nilContext, predictor));
  }

  MixtureStructure withoutContext(int predictor) {
    return new MixtureStructure(
        branches, shared, neighbors, remove(context, predictor), nilContext);
  }

  MixtureStructure withoutNeighbors() {
    return new MixtureStructure(branches, shared, List.of(), context, nilContext);
  }

  /** Sorted, so that equal structures are equal records. */
  private static List<Integer> add(List<Integer> list, int element) {
    return Stream.concat(list.stream(), Stream.of(element)).distinct().sorted().toList();
  }

  private static List<Integer> remove(List<Integer> list, int element) {
    return list.stream().filter(other -> other != element).toList();
  }
}
