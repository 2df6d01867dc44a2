package org.bdmrf.mixedmarkov.elimination;

import java.util.Arrays;

/**
 * A factor graph limited to some states of each variable. Variables and tables keep their indexes,
 * and states are renumbered.
 */
public final class Restriction {
  private final FactorGraph source;
  private final int[][] domains;
  private final FactorGraph graph;

  /** Takes the remaining states of each variable, in ascending order: at least one. */
  public Restriction(FactorGraph source, int[][] domains) {
    this.source = source;
    this.domains = domains;
    int[] sizes = new int[domains.length];
    Arrays.setAll(sizes, variable -> domains[variable].length);
    int[][] scopes = source.scopes().clone();
    double[][] logTables = source.logTables().clone();
    for (int table = 0; table < scopes.length; table++) {
      double[] original = logTables[table];
      if (StateIterator.countCells(scopes[table], sizes) < original.length) {
        int[] cells = listSourceCells(table);
        logTables[table] = new double[cells.length];
        Arrays.setAll(logTables[table], cell -> original[cells[cell]]);
        scopes[table] = Arrays.stream(scopes[table]).filter(v -> sizes[v] > 1).toArray();
      }
    }
    graph = new FactorGraph(sizes, scopes, logTables);
  }

  public FactorGraph graph() {
    return graph;
  }

  /** A configuration in the source's numbering. */
  public int[] expandStates(int[] states) {
    int[] expanded = new int[states.length];
    Arrays.setAll(expanded, variable -> domains[variable][states[variable]]);
    return expanded;
  }

  /** The probabilities of a table's cells in the source's layout, with 0 for those removed. */
  public double[] expandProbabilities(int table, double[] probabilities) {
    double[] expanded = new double[source.logTables()[table].length];
    int[] cells = listSourceCells(table);
    for (int cell = 0; cell < cells.length; cell++) {
      expanded[cells[cell]] = probabilities[cell];
    }
    return expanded;
  }

  private int[] listSourceCells(int table) {
    int[] cells = {0};
    for (int variable : source.scopes()[table]) {
      int[] domain = domains[variable];
      int[] extended = new int[cells.length * domain.length];
      int next = 0;
      for (int cell : cells) {
        for (int state : domain) {
          extended[next++] = cell * source.sizes()[variable] + state;
        }
      }
      cells = extended;
    }
    return cells;
  }
}
