package org.bdmrf.mixedmarkov.elimination;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * The shape of a bucket tree, found from the tables' scopes before any table is built. Tables are
 * numbered as given, and those that the buckets add follow them.
 *
 * <p>A bucket whose clique would exceed a limit is split into mini-buckets (Dechter and Rish,
 * 2003). The last input of each is a table on the variable alone, which shifts weight between them.
 */
public final class EliminationPlan implements Serializable {
  /** A cell is stored as a log weight and as a probability. */
  public static final int BYTES_PER_CELL = 2 * Double.BYTES;

  final int[] sizes;
  final int[][] scopes;

  /** The bucket or mini-buckets of each variable, in the order of elimination. */
  final Bucket[][] buckets;

  private final double cost;

  /** Tables that are eliminated together. The separator holds their other variables' positions. */
  private static final class Group {
    final List<Integer> tables = new ArrayList<>();
    int[] separator = {};
  }

  /** Takes the variables in the order of elimination, and skips those with one state. */
  public EliminationPlan(int[] sizes, int[][] tableScopes, int[] order, double maxCliqueCells) {
    this.sizes = sizes;
    int[] variables = Arrays.stream(order).filter(variable -> sizes[variable] > 1).toArray();
    Builder builder = new Builder(sizes, variables, maxCliqueCells);
    Arrays.stream(tableScopes).forEach(builder::addTable);
    List<List<Group>> groups = new ArrayList<>();
    for (int position = 0; position < variables.length; position++) {
      groups.add(builder.eliminate(position));
    }
    scopes = builder.scopes.toArray(int[][]::new);
    buckets = new Bucket[variables.length][];
    double cells = StateIterator.countCells(tableScopes, sizes);
    for (int position = 0; position < variables.length; position++) {
      int variable = variables[position];
      buckets[position] = new Bucket[groups.get(position).size()];
      for (int i = 0; i < buckets[position].length; i++) {
        List<Integer> tables = groups.get(position).get(i).tables;
        int message = tables.removeLast();
        buckets[position][i] = new Bucket(variable, tables, message, scopes, sizes);
        cells += sizes[variable] * StateIterator.countCells(scopes[message], sizes);
      }
    }
    cost = cells;
  }

  /** The plan of a junction tree, which splits no bucket. */
  public static EliminationPlan ofExact(int[] sizes, int[][] scopes, EliminationOrder order) {
    return new EliminationPlan(sizes, scopes, order.variables(), Double.POSITIVE_INFINITY);
  }

  public boolean isExact() {
    return Arrays.stream(buckets).allMatch(miniBuckets -> miniBuckets.length == 1);
  }

  /** The number of cells that one pass visits. */
  public double cost() {
    return cost;
  }

  /** The memory that the tables, the messages and their probabilities will take. */
  public long bytes() {
    return (long) (StateIterator.countCells(scopes, sizes) * BYTES_PER_CELL);
  }

  private static final class Builder {
    final List<int[]> scopes = new ArrayList<>();
    private final int[] sizes;
    private final int[] variables;
    private final double maxCliqueCells;
    private final int[] positions;

    /** For each position, the tables whose first variable to be eliminated is there. */
    private final List<List<Integer>> pending = new ArrayList<>();

    Builder(int[] sizes, int[] variables, double maxCliqueCells) {
      this.sizes = sizes;
      this.variables = variables;
      this.maxCliqueCells = maxCliqueCells;
      positions = new int[sizes.length];
      for (int position = 0; position < variables.length; position++) {
        positions[variables[position]] = position;
        pending.add(new ArrayList<>());
      }
    }

    int addTable(int[] scope) {
      int first = variables.length;
      for (int variable : scope) {
        first = Math.min(first, positions[variable]);
      }
      if (first < variables.length) {
        pending.get(first).add(scopes.size());
      }
      scopes.add(scope);
      return scopes.size() - 1;
    }

    /** The groups of a variable's tables, each followed by its shift if any, and its message. */
    List<Group> eliminate(int position) {
      List<Integer> tables = pending.set(position, new ArrayList<>());
      tables.sort(
          Comparator.comparingDouble(table -> -StateIterator.countCells(scopes.get(table), sizes)));
      List<Group> groups = new ArrayList<>(List.of(new Group()));
      for (int table : tables) {
        assignTable(table, position, groups);
      }
      for (Group group : groups) {
        if (groups.size() > 1) {
          group.tables.add(addTable(new int[] {variables[position]}));
        }
        // All messages order their variables alike, so a bucket reads its inputs sequentially.
        int[] scope = new int[group.separator.length];
        Arrays.setAll(scope, i -> variables[group.separator[scope.length - 1 - i]]);
        group.tables.add(addTable(scope));
      }
      return groups;
    }

    /** First fit. A table that does not enlarge a group always fits it. */
    private void assignTable(int table, int position, List<Group> groups) {
      for (int i = 0; ; i++) {
        if (i == groups.size()) {
          groups.add(new Group());
        }
        Group group = groups.get(i);
        int[] union = computeUnion(group.separator, scopes.get(table), position);
        double cells = sizes[variables[position]];
        for (int member : union) {
          cells *= sizes[variables[member]];
        }
        if (cells <= maxCliqueCells
            || group.tables.isEmpty()
            || union.length == group.separator.length) {
          group.tables.add(table);
          group.separator = union;
          return;
        }
      }
    }

    private int[] computeUnion(int[] separator, int[] scope, int excludedPosition) {
      int[] union = Arrays.copyOf(separator, separator.length + scope.length);
      int length = separator.length;
      for (int variable : scope) {
        int position = positions[variable];
        if (position != excludedPosition && Arrays.binarySearch(separator, position) < 0) {
          union[length++] = position;
        }
      }
      Arrays.sort(union, 0, length);
      return Arrays.copyOf(union, length);
    }
  }
}
