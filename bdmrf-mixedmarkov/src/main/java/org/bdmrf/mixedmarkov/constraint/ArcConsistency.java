package org.bdmrf.mixedmarkov.constraint;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;

/**
 * The states that remain possible under a factor graph's zeros, as choices are made and undone. A
 * state is removed once some table has no positive cell for it among the remaining states:
 * generalized arc consistency, which on clauses is unit propagation.
 */
public final class ArcConsistency {
  private final FactorGraph graph;

  /** For each variable, the tables that contain it and have a zero. */
  private final int[][] constraints;

  /** Where each variable's states begin in {@link #removed}. */
  private final int[] offsets;

  private final boolean[] removed;
  private final int[] stateCounts;

  /** The removals in order, each as a variable and then a state. A copy keeps none. */
  private final int[] trail;

  private int trailLength;

  /** The tables to revise, as a stack. */
  private final int[] pending;

  private final boolean[] isPending;
  private int pendingCount;
  private int failedTable;
  private long work;

  /** Starts with every state, and with no table revised. */
  public ArcConsistency(FactorGraph graph) {
    this.graph = graph;
    constraints = indexConstraints(graph);
    stateCounts = graph.sizes().clone();
    offsets = new int[stateCounts.length + 1];
    for (int variable = 0; variable < stateCounts.length; variable++) {
      offsets[variable + 1] = offsets[variable] + stateCounts[variable];
    }
    removed = new boolean[offsets[stateCounts.length]];
    trail = new int[2 * removed.length];
    pending = new int[graph.scopes().length];
    isPending = new boolean[pending.length];
  }

  private ArcConsistency(ArcConsistency source, int[] pending, boolean[] isPending) {
    this.pending = pending;
    this.isPending = isPending;
    graph = source.graph;
    constraints = source.constraints;
    offsets = source.offsets;
    stateCounts = source.stateCounts.clone();
    removed = source.removed.clone();
    trail = new int[0];
  }

  /** A copy that cannot be restored, for use on another thread. */
  public ArcConsistency copyForThread() {
    return new ArcConsistency(this, pending.clone(), isPending.clone());
  }

  /** A copy that cannot be restored, and shares this one's work space. */
  public ArcConsistency copy() {
    return new ArcConsistency(this, pending, isPending);
  }

  /** Revises every table. Like the methods that choose, returns false on a contradiction. */
  public boolean propagateAll() {
    for (int table = 0; table < pending.length; table++) {
      if (graph.scopes()[table].length == 0
          && graph.logTables()[table][0] == Double.NEGATIVE_INFINITY) {
        return false;
      }
    }
    for (int variable = 0; variable < stateCounts.length; variable++) {
      scheduleConstraints(variable);
    }
    return propagate();
  }

  /** Chooses one of a variable's remaining states. */
  public boolean assignState(int variable, int state) {
    for (int other = 0; stateCounts[variable] > 1; other++) {
      if (other != state && isPossible(variable, other)) {
        markRemoved(variable, other);
      }
    }
    return propagate();
  }

  /** Rules out one of a variable's several remaining states. */
  boolean removeState(int variable, int state) {
    markRemoved(variable, state);
    return propagate();
  }

  public boolean isPossible(int variable, int state) {
    return !removed[offsets[variable] + state];
  }

  int countStates(int variable) {
    return stateCounts[variable];
  }

  /** The remaining states of each variable. */
  public int[][] listDomains() {
    int[][] domains = new int[stateCounts.length][];
    Arrays.setAll(
        domains,
        v -> IntStream.range(0, graph.sizes()[v]).filter(state -> isPossible(v, state)).toArray());
    return domains;
  }

  /** A point to return to; 0 before any removal. */
  int createCheckpoint() {
    return trailLength;
  }

  void restore(int checkpoint) {
    while (trailLength > checkpoint) {
      int state = trail[--trailLength];
      int variable = trail[--trailLength];
      removed[offsets[variable] + state] = false;
      stateCounts[variable]++;
    }
  }

  /** The scope of the table that gave the last contradiction. */
  int[] getConflictScope() {
    return graph.scopes()[failedTable];
  }

  /** The work done so far, in cell visits. */
  public long work() {
    return work;
  }

  private boolean propagate() {
    boolean consistent = true;
    while (pendingCount > 0) {
      int table = pending[--pendingCount];
      // It stays marked meanwhile, since its own removals cannot cost it a support.
      consistent = consistent && revise(table);
      isPending[table] = false;
    }
    return consistent;
  }

  private boolean revise(int table) {
    for (int variable : graph.scopes()[table]) {
      for (int state = 0; state < graph.sizes()[variable]; state++) {
        if (isPossible(variable, state) && !hasSupport(table, variable, state, 0, 0)) {
          if (stateCounts[variable] == 1) {
            failedTable = table;
            return false;
          }
          markRemoved(variable, state);
        }
      }
    }
    return true;
  }

  /** Whether the slots from {@code slot} on can complete a cell's index to a positive cell. */
  private boolean hasSupport(int table, int variable, int state, int slot, int cell) {
    work += 3;
    int[] scope = graph.scopes()[table];
    if (slot == scope.length) {
      return graph.logTables()[table][cell] > Double.NEGATIVE_INFINITY;
    }
    int next = scope[slot];
    int size = graph.sizes()[next];
    if (next == variable) {
      return hasSupport(table, variable, state, slot + 1, cell * size + state);
    }
    for (int value = 0; value < size; value++) {
      if (isPossible(next, value)
          && hasSupport(table, variable, state, slot + 1, cell * size + value)) {
        return true;
      }
    }
    return false;
  }

  private void markRemoved(int variable, int state) {
    removed[offsets[variable] + state] = true;
    stateCounts[variable]--;
    if (trail.length > 0) {
      trail[trailLength++] = variable;
      trail[trailLength++] = state;
    }
    scheduleConstraints(variable);
  }

  private void scheduleConstraints(int variable) {
    work += 1 + constraints[variable].length;
    for (int table : constraints[variable]) {
      if (!isPending[table]) {
        isPending[table] = true;
        pending[pendingCount++] = table;
      }
    }
  }

  private static int[][] indexConstraints(FactorGraph graph) {
    int[][] scopes = new int[graph.scopes().length][];
    Arrays.setAll(
        scopes, table -> hasZero(graph.logTables()[table]) ? graph.scopes()[table] : new int[0]);
    return FactorGraph.invertScopes(scopes, graph.sizes().length);
  }

  private static boolean hasZero(double[] logTable) {
    for (double logWeight : logTable) {
      if (logWeight == Double.NEGATIVE_INFINITY) {
        return true;
      }
    }
    return false;
  }
}
