package org.bdmrf.inference.structure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.model.Model;

/**
 * A model's graph, and what can be read from it: Yang's Theorems 3 and 6. The normalizer of linked
 * variables of a block depends on all their parents at once, so the moral graph marries those.
 */
public final class MarkovStructure {
  /** An edge. A directed one runs from parent to child. */
  public record Link(String from, String to, boolean directed) {}

  /** Linked variables of one block, and their parents. */
  private record Component(int[] variables, BitSet parents) {}

  private final Factorization model;
  private final Component[] componentOf;
  private final List<List<Component>> childrenOf = new ArrayList<>();

  public MarkovStructure(Model source) {
    model = new Factorization(source);
    componentOf = new Component[model.size()];
    for (int variable = 0; variable < model.size(); variable++) {
      childrenOf.add(new ArrayList<>());
    }
    for (int[] members : ConnectedComponents.of(model, listAllVariables())) {
      Component component = new Component(members, ConnectedComponents.findInputs(model, members));
      Arrays.stream(members).forEach(variable -> componentOf[variable] = component);
      component.parents().stream().forEach(parent -> childrenOf.get(parent).add(component));
    }
  }

  /** The edges of the mixed graph; without their directions, its skeleton. */
  public List<Link> skeleton() {
    List<Link> links = new ArrayList<>();
    for (int node = 0; node < model.size(); node++) {
      for (int input : model.node(node).inputs()) {
        if (input < node) {
          links.add(
              new Link(model.name(input), model.name(node), model.graph().isParent(input, node)));
        }
      }
    }
    return links;
  }

  /** The undirected graph with respect to which the whole distribution is Markov. */
  public List<Link> moralGraph() {
    List<Link> links = new ArrayList<>();
    BitSet all = listAllVariables();
    for (int node = 0; node < model.size(); node++) {
      String name = model.name(node);
      findNeighbors(node, all).get(0, node).stream()
          .forEach(other -> links.add(new Link(model.name(other), name, false)));
    }
    return links;
  }

  /** The variables given which this one is independent of all the rest. */
  public List<String> findBlanket(String variable) {
    return findNeighbors(model.graph().indexOf(variable), listAllVariables()).stream()
        .mapToObj(model::name)
        .toList();
  }

  /**
   * Whether the graph implies that one set is independent of another given a third: whether that
   * separates them in the moral graph of their ancestors.
   */
  public boolean isIndependent(
      Collection<String> one, Collection<String> other, Collection<String> given) {
    BitSet reached = toIndexSet(one);
    BitSet targets = toIndexSet(other);
    BitSet blocked = toIndexSet(given);
    if (reached.intersects(targets) || reached.intersects(blocked) || targets.intersects(blocked)) {
      throw new InputException("A variable is in two of the three sets; keep it in one.");
    }
    BitSet ancestors =
        findAncestors(
            toIndexSet(Stream.of(one, other, given).flatMap(Collection::stream).toList()));
    BitSet frontier = (BitSet) reached.clone();
    for (int node = frontier.nextSetBit(0); node >= 0; node = frontier.nextSetBit(0)) {
      frontier.clear(node);
      BitSet next = findNeighbors(node, ancestors);
      next.andNot(reached);
      next.andNot(blocked);
      reached.or(next);
      frontier.or(next);
    }
    return !reached.intersects(targets);
  }

  /** A variable's neighbors in the moral graph of a set that holds all its own ancestors. */
  private BitSet findNeighbors(int node, BitSet within) {
    BitSet found = ConnectedComponents.toBitSet(model.node(node).inputs());
    for (Component child : childrenOf.get(node)) {
      if (within.get(child.variables()[0])) {
        found.or(child.parents());
        for (int variable : child.variables()) {
          if (Arrays.binarySearch(model.node(variable).inputs(), node) >= 0) {
            found.set(variable);
          }
        }
      }
    }
    found.clear(node);
    return found;
  }

  /** Parents have lower indexes than any variable of a child's block, so one pass down will do. */
  private BitSet findAncestors(BitSet variables) {
    BitSet found = new BitSet();
    for (int node = variables.length() - 1; node >= 0; node = variables.previousSetBit(node - 1)) {
      if (!found.get(node)) {
        found.or(ConnectedComponents.toBitSet(componentOf[node].variables()));
        variables.or(componentOf[node].parents());
      }
    }
    return found;
  }

  private BitSet toIndexSet(Collection<String> names) {
    return ConnectedComponents.toBitSet(names.stream().mapToInt(model.graph()::indexOf).toArray());
  }

  private BitSet listAllVariables() {
    BitSet all = new BitSet();
    all.set(0, model.size());
    return all;
  }
}
