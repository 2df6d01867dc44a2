package org.bdmrf.mixedmarkov.anytime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoublePredicate;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.elimination.LogSum;
import org.bdmrf.numerics.BatchMath;
import org.bdmrf.numerics.LogWeights;

/**
 * Messages from tables to variables, in logs, updated a table at a time. The graph must be arc
 * consistent, so that every message is finite.
 */
final class MessagePassing {
  private static final int MAX_SWEEPS = 1000;

  /** Converged when no message, scaled to a maximum of 1, changes by more in a sweep. */
  private static final double TOLERANCE = 1e-7;

  /** The fraction of its old value that a sum-product message keeps, against oscillation. */
  private static final double DAMPING = 0.5;

  /** Around a cycle of constraints a message can fall without limit. */
  private static final double MIN_LOG_MESSAGE = -700;

  /** The measured cost of updating one message, beyond its table's cells, in cell visits. */
  private static final int MESSAGE_WORK = 15;

  private final FactorGraph graph;
  private final boolean maximize;

  /** By table, slot and state. */
  private final double[][][] messages;

  /** For each variable, the sum of its messages. */
  private final double[][] beliefs;

  private boolean converged;

  private MessagePassing(FactorGraph graph, boolean maximize, DoublePredicate mayContinue) {
    this.graph = graph;
    this.maximize = maximize;
    messages = new double[graph.scopes().length][][];
    Arrays.setAll(messages, table -> createSlotArrays(table, 0));
    beliefs = Arrays.stream(graph.sizes()).mapToObj(double[]::new).toArray(double[][]::new);
    double sweepWork = 0;
    for (int table = 0; table < messages.length; table++) {
      sweepWork += messages[table].length * (MESSAGE_WORK + 2.0 * graph.logTables()[table].length);
    }
    int sweeps = 0;
    do {
      converged = true;
      for (int i = 0; i < messages.length; i++) {
        updateMessages(sweeps % 2 == 0 ? i : messages.length - 1 - i);
      }
    } while (mayContinue.test(sweepWork) && !converged && ++sweeps < MAX_SWEEPS);
  }

  /** Loopy belief propagation. */
  static MessagePassing runSumProduct(FactorGraph graph, DoublePredicate mayContinue) {
    return new MessagePassing(graph, false, mayContinue);
  }

  /** MPLP (Globerson and Jaakkola, 2007), which lowers the sum of the tables' maxima. */
  static MessagePassing runMaxProduct(FactorGraph graph, DoublePredicate mayContinue) {
    return new MessagePassing(graph, true, mayContinue);
  }

  /**
   * The same weights, with each message moved from its table to a table on its variable. After
   * MPLP, mini-buckets lose less on the result, in sums too.
   */
  FactorGraph reparameterize() {
    List<int[]> scopes = new ArrayList<>(Arrays.asList(graph.scopes()));
    List<double[]> tables = new ArrayList<>();
    for (int table = 0; table < graph.scopes().length; table++) {
      double[][] negated = createSlotArrays(table, 0);
      for (int slot = 0; slot < negated.length; slot++) {
        BatchMath.scale(-1, messages[table][slot], negated[slot]);
      }
      tables.add(addToTable(table, negated));
    }
    for (int variable = 0; variable < graph.sizes().length; variable++) {
      if (graph.sizes()[variable] > 1) {
        scopes.add(new int[] {variable});
        tables.add(beliefs[variable]);
      }
    }
    return new FactorGraph(
        graph.sizes(), scopes.toArray(int[][]::new), tables.toArray(double[][]::new));
  }

  boolean hasConverged() {
    return converged;
  }

  /** The approximate probability of each cell of each table. */
  double[][] computeProbabilities() {
    double[][] probabilities = new double[messages.length][];
    for (int table = 0; table < messages.length; table++) {
      probabilities[table] = addToTable(table, computeCavities(table));
      LogWeights.normalize(probabilities[table]);
    }
    return probabilities;
  }

  /** The Bethe approximation: Σ log Z(table) + Σ (1 - degree) log Z(variable). */
  double computeLogPartition() {
    double[] logTotals = new double[beliefs.length];
    Arrays.setAll(logTotals, variable -> LogWeights.normalize(beliefs[variable].clone()));
    double sum = Arrays.stream(logTotals).sum();
    for (int table = 0; table < messages.length; table++) {
      sum += LogWeights.normalize(addToTable(table, computeCavities(table)));
      for (int variable : graph.scopes()[table]) {
        sum -= logTotals[variable];
      }
    }
    return sum;
  }

  private void updateMessages(int table) {
    double[][] cavities = computeCavities(table);
    double[][] marginals = computeMarginals(table, addToTable(table, cavities));
    for (int slot = 0; slot < cavities.length; slot++) {
      double[] message = messages[table][slot];
      double[] updated = marginals[slot];
      for (int state = 0; state < updated.length; state++) {
        updated[state] = updated[state] / (maximize ? cavities.length : 1) - cavities[slot][state];
      }
      double maximum = updated[LogWeights.argMax(updated, updated.length)];
      for (int state = 0; state < updated.length; state++) {
        double value = updated[state] - maximum;
        if (!maximize) {
          value = DAMPING * message[state] + (1 - DAMPING) * Math.max(value, MIN_LOG_MESSAGE);
        }
        converged = converged && Math.abs(Math.exp(value) - Math.exp(message[state])) < TOLERANCE;
        message[state] = value;
        beliefs[graph.scopes()[table][slot]][state] = cavities[slot][state] + value;
      }
    }
  }

  /** For each slot, the variable's belief without this table's message. */
  private double[][] computeCavities(int table) {
    double[][] cavities = createSlotArrays(table, 0);
    for (int slot = 0; slot < cavities.length; slot++) {
      double[] belief = beliefs[graph.scopes()[table][slot]];
      for (int state = 0; state < belief.length; state++) {
        cavities[slot][state] = belief[state] - messages[table][slot][state];
      }
    }
    return cavities;
  }

  private double[] addToTable(int table, double[][] slotTerms) {
    double[] cells = graph.logTables()[table].clone();
    int stride = cells.length;
    for (double[] terms : slotTerms) {
      stride /= terms.length;
      for (int cell = 0; cell < cells.length; ) {
        for (double term : terms) {
          for (int end = cell + stride; cell < end; cell++) {
            cells[cell] += term;
          }
        }
      }
    }
    return cells;
  }

  private double[][] computeMarginals(int table, double[] cells) {
    double[][] marginals = createSlotArrays(table, Double.NEGATIVE_INFINITY);
    int stride = cells.length;
    for (double[] marginal : marginals) {
      stride /= marginal.length;
      for (int cell = 0; cell < cells.length; ) {
        for (int state = 0; state < marginal.length; state++) {
          for (int end = cell + stride; cell < end; cell++) {
            marginal[state] =
                maximize
                    ? Math.max(marginal[state], cells[cell])
                    : LogSum.add(marginal[state], cells[cell]);
          }
        }
      }
    }
    return marginals;
  }

  private double[][] createSlotArrays(int table, double value) {
    int[] scope = graph.scopes()[table];
    double[][] arrays = new double[scope.length][];
    for (int slot = 0; slot < scope.length; slot++) {
      arrays[slot] = new double[graph.sizes()[scope[slot]]];
      Arrays.fill(arrays[slot], value);
    }
    return arrays;
  }
}
