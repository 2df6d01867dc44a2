package org.bdmrf.mixedmarkov.elimination;

import java.util.Arrays;
import java.util.BitSet;

/** The graph that links the variables of each scope, as variables are eliminated from it. */
public final class InteractionGraph {
  private static final int[] NO_NEIGHBORS = {};

  /** May still list removed variables, so that removing a hub's neighbor takes constant time. */
  private final int[][] neighbors;

  private final int[] listLengths;
  private final int[] degrees;
  private final boolean[] removed;

  /** A hash set with linear probing, in which 0 is an empty slot. */
  private long[] edges = new long[64];

  private int edgeCount;
  private long lookupCount;

  public InteractionGraph(int variableCount, int[][] scopes) {
    neighbors = new int[variableCount][];
    Arrays.fill(neighbors, NO_NEIGHBORS);
    listLengths = new int[variableCount];
    degrees = new int[variableCount];
    removed = new boolean[variableCount];
    for (int[] scope : scopes) {
      for (int i = 0; i < scope.length; i++) {
        for (int j = 0; j < i; j++) {
          addEdge(scope[i], scope[j]);
        }
      }
    }
  }

  /** The variables that can be reached from one and are not yet visited, nearest first. */
  public int[] listBreadthFirst(int start, BitSet visited) {
    int[] queue = {start};
    int length = 1;
    visited.set(start);
    for (int head = 0; head < length; head++) {
      for (int neighbor : listNeighbors(queue[head])) {
        if (!visited.get(neighbor)) {
          visited.set(neighbor);
          queue = length < queue.length ? queue : Arrays.copyOf(queue, 2 * length);
          queue[length++] = neighbor;
        }
      }
    }
    return Arrays.copyOf(queue, length);
  }

  long lookupCount() {
    return lookupCount;
  }

  int getDegree(int variable) {
    return degrees[variable];
  }

  int[] listNeighbors(int variable) {
    int[] list = neighbors[variable];
    int length = 0;
    for (int i = 0; i < listLengths[variable]; i++) {
      if (!removed[list[i]]) {
        list[length++] = list[i];
      }
    }
    listLengths[variable] = length;
    return Arrays.copyOf(list, length);
  }

  boolean hasEdge(int first, int second) {
    return edges[findSlot(encodeEdge(first, second))] != 0;
  }

  /** Returns whether the edge is new. */
  boolean addEdge(int first, int second) {
    long edge = encodeEdge(first, second);
    int slot = findSlot(edge);
    if (edges[slot] != 0) {
      return false;
    }
    edges[slot] = edge;
    appendNeighbor(first, second);
    appendNeighbor(second, first);
    if (++edgeCount > edges.length / 3) {
      long[] previous = edges;
      edges = new long[2 * previous.length];
      for (long existing : previous) {
        if (existing != 0) {
          edges[findSlot(existing)] = existing;
        }
      }
    }
    return true;
  }

  void removeVariable(int variable) {
    removed[variable] = true;
    for (int neighbor : listNeighbors(variable)) {
      degrees[neighbor]--;
    }
  }

  private void appendNeighbor(int variable, int neighbor) {
    if (listLengths[variable] == neighbors[variable].length) {
      neighbors[variable] = Arrays.copyOf(neighbors[variable], 4 + 2 * listLengths[variable]);
    }
    neighbors[variable][listLengths[variable]++] = neighbor;
    degrees[variable]++;
  }

  private static long encodeEdge(int first, int second) {
    return ((long) Math.max(first, second) << Integer.SIZE) | Math.min(first, second);
  }

  /** Fibonacci hashing. */
  private int findSlot(long edge) {
    lookupCount++;
    int slot =
        (int) ((edge * 0x9E3779B97F4A7C15L) >>> (Long.numberOfLeadingZeros(edges.length) + 1));
    while (edges[slot] != 0 && edges[slot] != edge) {
      slot = (slot + 1) & (edges.length - 1);
    }
    return slot;
  }
}
