package org.bdmrf.numerics;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Disjoint sets of integers, with path halving. */
public final class UnionFind {
  private final Map<Integer, Integer> parents = new HashMap<>();

  public void union(int one, int other) {
    int findRoot = findRoot(one);
    int otherRoot = findRoot(other);
    if (findRoot != otherRoot) {
      parents.put(Math.max(findRoot, otherRoot), Math.min(findRoot, otherRoot));
    }
  }

  /** Partitions items by the set of each one's variable, in order of first occurrence. */
  public <T> Collection<List<T>> partition(List<T> items, ToIntFunction<T> variable) {
    Map<Integer, List<T>> groups = new LinkedHashMap<>();
    for (T item : items) {
      groups.computeIfAbsent(findRoot(variable.applyAsInt(item)), _ -> new ArrayList<>()).add(item);
    }
    return groups.values();
  }

  private int findRoot(int variable) {
    int node = variable;
    for (Integer parent = parents.get(node); parent != null; parent = parents.get(node)) {
      Integer grandparent = parents.getOrDefault(parent, parent);
      parents.put(node, grandparent);
      node = grandparent;
    }
    return node;
  }
}
