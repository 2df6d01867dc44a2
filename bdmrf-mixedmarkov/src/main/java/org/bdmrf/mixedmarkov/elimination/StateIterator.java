package org.bdmrf.mixedmarkov.elimination;

import java.io.Serializable;

/**
 * Visits every combination of some variables' states, the last changing fastest, and follows the
 * matching cell of several tables.
 */
public final class StateIterator implements Serializable {
  private final int[] sizes;

  /** How each table's offset moves when a position goes up and all later ones return to 0. */
  private final int[][] steps;

  /**
   * Takes the variables to iterate over, each table's variables, and the sizes of all variables.
   */
  public StateIterator(int[] variables, int[][] scopes, int[] allSizes) {
    sizes = new int[variables.length];
    steps = new int[variables.length][scopes.length];
    int[] resetOffsets = new int[scopes.length];
    for (int position = variables.length - 1; position >= 0; position--) {
      sizes[position] = allSizes[variables[position]];
      for (int table = 0; table < scopes.length; table++) {
        int stride = computeStride(variables[position], scopes[table], allSizes);
        steps[position][table] = stride - resetOffsets[table];
        resetOffsets[table] += stride * (sizes[position] - 1);
      }
    }
  }

  /** The number of cells in a table on the given variables. */
  public static double countCells(int[] scope, int[] sizes) {
    double cells = 1;
    for (int variable : scope) {
      cells *= sizes[variable];
    }
    return cells;
  }

  /** The number of cells in all the tables on the given scopes. */
  public static double countCells(int[][] scopes, int[] sizes) {
    double cells = 0;
    for (int[] scope : scopes) {
      cells += countCells(scope, sizes);
    }
    return cells;
  }

  /** The cell of a table at the given states of all variables. */
  public static int computeCellIndex(int[] scope, int[] sizes, int[] states) {
    int cell = 0;
    for (int variable : scope) {
      cell = cell * sizes[variable] + states[variable];
    }
    return cell;
  }

  /** A variable's stride in a table; 0 if the table does not have it. */
  static int computeStride(int variable, int[] scope, int[] sizes) {
    int stride = 1;
    for (int position = scope.length - 1; position >= 0; position--) {
      if (scope[position] == variable) {
        return stride;
      }
      stride *= sizes[scope[position]];
    }
    return 0;
  }

  int variableCount() {
    return sizes.length;
  }

  /** Moves to the next combination. Both arrays start as zeros. */
  public void advance(int[] states, int[] offsets) {
    for (int position = sizes.length - 1; position >= 0; position--) {
      if (++states[position] < sizes[position]) {
        int[] step = steps[position];
        for (int table = 0; table < step.length; table++) {
          offsets[table] += step[table];
        }
        return;
      }
      states[position] = 0;
    }
  }
}
