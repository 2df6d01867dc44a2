package org.bdmrf.mixedmarkov.elimination;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;

/**
 * One variable, and tables that contain it when it is eliminated. Their product is never stored;
 * each pass recomputes it a block at a time.
 *
 * <p>The variable is eliminated by the power sum (Σ f^(1/weight))^weight, which is the sum for a
 * weight of 1 and the maximum for 0.
 */
final class Bucket implements Serializable {
  /** A block and its offsets stay in the first-level cache. */
  private static final int MAX_BLOCK_CELLS = 512;

  final int variable;
  final int message;
  final int[] inputs;
  private final int stateCount;
  private final int rowCount;
  private final int[] strides;

  /** A block has every state of the variable, for this many consecutive cells of the message. */
  private final int blockRows;

  /** For each input, the offset of each cell of a block, with the variable changing slowest. */
  private final int[][] blockOffsets;

  private final StateIterator blockIterator;

  @FunctionalInterface
  private interface BlockVisitor {
    void visit(double[] block, int firstRow, int[] offsets);
  }

  Bucket(int variable, List<Integer> tables, int message, int[][] scopes, int[] sizes) {
    this.variable = variable;
    this.message = message;
    int[] separator = scopes[message];
    stateCount = sizes[variable];
    rowCount = (int) StateIterator.countCells(separator, sizes);
    int outerCount = separator.length;
    int rows = 1;
    while (outerCount > 0
        && (long) rows * stateCount * sizes[separator[outerCount - 1]] <= MAX_BLOCK_CELLS) {
      rows *= sizes[separator[--outerCount]];
    }
    blockRows = rows;
    inputs = new int[tables.size()];
    strides = new int[inputs.length];
    blockOffsets = new int[inputs.length][];
    int[][] inputScopes = new int[inputs.length][];
    for (int i = 0; i < inputs.length; i++) {
      inputs[i] = tables.get(i);
      inputScopes[i] = scopes[inputs[i]];
      strides[i] = StateIterator.computeStride(variable, inputScopes[i], sizes);
      blockOffsets[i] = new int[stateCount * blockRows];
      for (int position = separator.length - 1, length = 1;
          position >= outerCount - 1;
          position--) {
        int next = position < outerCount ? variable : separator[position];
        int stride = StateIterator.computeStride(next, inputScopes[i], sizes);
        for (int cell = length; cell < length * sizes[next]; cell++) {
          blockOffsets[i][cell] = blockOffsets[i][cell - length] + stride;
        }
        length *= sizes[next];
      }
    }
    blockIterator = new StateIterator(Arrays.copyOf(separator, outerCount), inputScopes, sizes);
  }

  /** The message: the inputs' product with the variable eliminated. */
  double[] eliminate(double[][] logTables, double weight) {
    double[] result = new double[rowCount];
    forEachBlock(logTables, (block, firstRow, _) -> reduceBlock(block, weight, result, firstRow));
    return result;
  }

  /** Given the probabilities of the message's cells, adds up those of each input's cells. */
  void distribute(double[][] logTables, double[][] probabilities) {
    for (int input : inputs) {
      probabilities[input] = new double[logTables[input].length];
    }
    forEachBlock(
        logTables,
        (block, firstRow, offsets) -> {
          normalizeBlock(block, firstRow, logTables[message], probabilities[message]);
          for (int i = 0; i < inputs.length; i++) {
            scatterBlock(block, blockOffsets[i], offsets[i], probabilities[inputs[i]]);
          }
        });
  }

  /** The inputs' product with every other variable eliminated. */
  double[] computeMarginal(double[][] logTables, double weight) {
    double[] totals = new double[stateCount * blockRows];
    Arrays.fill(totals, Double.NEGATIVE_INFINITY);
    double scale = weight == 0 ? 1 : 1 / weight;
    forEachBlock(
        logTables,
        (block, _, _) -> {
          for (int cell = 0; cell < block.length; cell++) {
            totals[cell] = combine(totals[cell], scale * block[cell], weight);
          }
        });
    double[] marginal = new double[stateCount];
    for (int state = 0; state < stateCount; state++) {
      double total = Double.NEGATIVE_INFINITY;
      for (int row = 0; row < blockRows; row++) {
        total = combine(total, totals[state * blockRows + row], weight);
      }
      marginal[state] = total / scale;
    }
    return marginal;
  }

  /** Adds the inputs' log weights at each state of the variable, given the separator's states. */
  void addRow(EliminationPlan plan, double[][] logTables, int[] states, double[] row) {
    for (int i = 0; i < inputs.length; i++) {
      double[] table = logTables[inputs[i]];
      int offset =
          StateIterator.computeCellIndex(plan.scopes[inputs[i]], plan.sizes, states)
              - states[variable] * strides[i];
      for (int state = 0; state < stateCount; state++) {
        row[state] += table[offset + state * strides[i]];
      }
    }
  }

  private static double combine(double a, double b, double weight) {
    return weight == 0 ? Math.max(a, b) : LogSum.add(a, b);
  }

  private void forEachBlock(double[][] logTables, BlockVisitor visitor) {
    double[] block = new double[stateCount * blockRows];
    int[] states = new int[blockIterator.variableCount()];
    int[] offsets = new int[inputs.length];
    for (int firstRow = 0; firstRow < rowCount; firstRow += blockRows) {
      Arrays.fill(block, 0);
      for (int i = 0; i < inputs.length; i++) {
        gatherBlock(block, blockOffsets[i], offsets[i], logTables[inputs[i]]);
      }
      visitor.visit(block, firstRow, offsets);
      blockIterator.advance(states, offsets);
    }
  }

  private static void gatherBlock(double[] block, int[] cells, int offset, double[] table) {
    for (int i = 0; i < block.length; i++) {
      block[i] += table[offset + cells[i]];
    }
  }

  private static void scatterBlock(double[] block, int[] cells, int offset, double[] table) {
    for (int i = 0; i < block.length; i++) {
      table[offset + cells[i]] += block[i];
    }
  }

  private void reduceBlock(double[] block, double weight, double[] result, int firstRow) {
    double scale = weight == 0 ? 1 : 1 / weight;
    for (int start = blockRows; start < block.length; start += blockRows) {
      double sumScale = start == blockRows ? scale : 1;
      for (int row = 0; row < blockRows; row++) {
        block[row] = combine(sumScale * block[row], scale * block[start + row], weight);
      }
    }
    double inverseScale = weight == 0 ? 1 : weight;
    for (int row = 0; row < blockRows; row++) {
      result[firstRow + row] = inverseScale * block[row];
    }
  }

  /** Turns log weights into the probabilities of the cells. */
  private void normalizeBlock(
      double[] block, int firstRow, double[] logTotals, double[] probabilities) {
    for (int cell = 0; cell < block.length; ) {
      for (int row = firstRow; row < firstRow + blockRows; row++, cell++) {
        block[cell] =
            probabilities[row] > 0 && block[cell] > Double.NEGATIVE_INFINITY
                ? probabilities[row] * Math.exp(block[cell] - logTotals[row])
                : 0;
      }
    }
  }
}
