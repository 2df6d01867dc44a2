package org.bdmrf.mixedmarkov.elimination;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;
import java.util.random.RandomGenerator;
import org.bdmrf.numerics.LogWeights;

/**
 * A plan's tables and messages, all in logs. With an exact plan it is a junction tree. Otherwise it
 * is a weighted mini-bucket tree (Liu and Ihler, 2011): the weights of a summed variable's
 * mini-buckets add up to 1, so by Hölder's inequality the total is an upper bound.
 */
public final class BucketTree {
  private static final double[] EMPTY = {};

  private final EliminationPlan plan;
  private final BitSet maximized;
  private final double[][] logTables;

  /** For each variable, the index of its buckets in the plan. */
  private final int[] positions;

  /** Takes the variables to maximize over, which the plan must eliminate last; sums the others. */
  public BucketTree(EliminationPlan plan, double[][] factorTables, BitSet maximized) {
    this.plan = plan;
    this.maximized = maximized;
    logTables = Arrays.copyOf(factorTables, plan.scopes.length);
    positions = new int[plan.sizes.length];
    for (int position = 0; position < plan.buckets.length; position++) {
      positions[plan.buckets[position][0].variable] = position;
    }
  }

  /** A tree whose messages have been computed. */
  public static BucketTree of(EliminationPlan plan, double[][] logTables, BitSet maximized) {
    BucketTree tree = new BucketTree(plan, logTables, maximized);
    tree.passForward(() -> false);
    return tree;
  }

  /** A tree for the partition function, probabilities and draws. */
  public static BucketTree ofSumProduct(EliminationPlan plan, double[][] logTables) {
    return of(plan, logTables, new BitSet());
  }

  /**
   * The log partition function by an exact plan, releasing each message once it is used; NaN if
   * stopped.
   */
  public static double computeLogPartition(
      EliminationPlan plan, double[][] logTables, BooleanSupplier isStopped) {
    BucketTree tree = new BucketTree(plan, logTables, new BitSet());
    for (Bucket[] buckets : plan.buckets) {
      if (isStopped.getAsBoolean()) {
        return Double.NaN;
      }
      tree.eliminate(buckets);
      for (int input : buckets[0].inputs) {
        tree.logTables[input] = EMPTY;
      }
    }
    return tree.logTotal();
  }

  /** Computes the messages. Returns false if stopped, which leaves the tree unusable. */
  public boolean passForward(BooleanSupplier isStopped) {
    for (Bucket[] buckets : plan.buckets) {
      if (isStopped.getAsBoolean()) {
        return false;
      }
      eliminate(buckets);
    }
    return true;
  }

  /** The log of the weight that remains when every variable is eliminated. */
  public double logTotal() {
    double sum = 0;
    for (int table = 0; table < logTables.length; table++) {
      sum += plan.scopes[table].length == 0 ? logTables[table][0] : 0;
    }
    return sum;
  }

  /** The probability of each cell of each table, in an exact sum-product tree. */
  public double[][] computeProbabilities() {
    return computeProbabilities(() -> false).orElseThrow();
  }

  /** The same, but empty if stopped. */
  public Optional<double[][]> computeProbabilities(BooleanSupplier isStopped) {
    double[][] probabilities = new double[logTables.length][];
    Arrays.fill(probabilities, new double[] {1});
    for (int position = plan.buckets.length - 1; position >= 0; position--) {
      if (isStopped.getAsBoolean()) {
        return Optional.empty();
      }
      plan.buckets[position][0].distribute(logTables, probabilities);
    }
    return Optional.of(probabilities);
  }

  /**
   * Fills in, for each state of a variable, its buckets' inputs less their messages, given the
   * states of the variables eliminated after it. Each is at most 0, and a configuration's log
   * weight is {@link #logTotal} plus the residuals of all its variables.
   */
  public void computeResiduals(int variable, int[] states, double[] residuals) {
    Bucket[] buckets = plan.buckets[positions[variable]];
    double sum = 0;
    for (Bucket bucket : buckets) {
      int cell = StateIterator.computeCellIndex(plan.scopes[bucket.message], plan.sizes, states);
      sum += logTables[bucket.message][cell];
    }
    Arrays.fill(residuals, 0, plan.sizes[variable], sum == Double.NEGATIVE_INFINITY ? sum : -sum);
    for (Bucket bucket : buckets) {
      bucket.addRow(plan, logTables, states, residuals);
    }
  }

  /**
   * The variables whose buckets are split, and those that their residuals depend on. Whatever their
   * states, eliminating the other variables' residuals gives exactly 0.
   */
  public BitSet findInexactVariables() {
    BitSet inexact = new BitSet();
    for (Bucket[] buckets : plan.buckets) {
      for (Bucket bucket : buckets) {
        if (buckets.length > 1 || inexact.get(bucket.variable)) {
          inexact.set(bucket.variable);
          Arrays.stream(plan.scopes[bucket.message]).forEach(inexact::set);
        }
      }
    }
    return inexact;
  }

  /** Chooses greedily. In an exact tree, the maximized variables' states are optimal. */
  public int[] findMode() {
    return backtrack(row -> LogWeights.argMax(row, row.length));
  }

  /** A draw from an exact sum-product tree whose total is positive. */
  public int[] draw(RandomGenerator random) {
    return backtrack(row -> LogWeights.draw(row, row.length, random));
  }

  /** Assigns the variables in reverse order, each by a choice among its residuals. */
  public int[] backtrack(ToIntFunction<double[]> choice) {
    int[] states = new int[plan.sizes.length];
    for (int position = plan.buckets.length - 1; position >= 0; position--) {
      int variable = plan.buckets[position][0].variable;
      double[] residuals = new double[plan.sizes[variable]];
      computeResiduals(variable, states, residuals);
      states[variable] = choice.applyAsInt(residuals);
    }
    return states;
  }

  private void eliminate(Bucket[] buckets) {
    if (buckets.length > 1) {
      matchMarginals(buckets);
    }
    for (Bucket bucket : buckets) {
      logTables[bucket.message] = bucket.eliminate(logTables, computeWeight(bucket));
    }
  }

  /** Moves each mini-bucket's marginal to their mean. The shifts add up to 0. */
  private void matchMarginals(Bucket[] buckets) {
    for (Bucket bucket : buckets) {
      logTables[getShiftIndex(bucket)] = new double[plan.sizes[bucket.variable]];
    }
    double[][] marginals = new double[buckets.length][];
    Arrays.setAll(marginals, i -> buckets[i].computeMarginal(logTables, computeWeight(buckets[i])));
    for (int state = 0; state < marginals[0].length; state++) {
      double mean = 0;
      for (double[] marginal : marginals) {
        mean += marginal[state] / buckets.length;
      }
      for (int i = 0; i < buckets.length; i++) {
        logTables[getShiftIndex(buckets[i])][state] =
            mean == Double.NEGATIVE_INFINITY ? mean : mean - marginals[i][state];
      }
    }
  }

  private double computeWeight(Bucket bucket) {
    return maximized.get(bucket.variable)
        ? 0
        : 1.0 / plan.buckets[positions[bucket.variable]].length;
  }

  private static int getShiftIndex(Bucket miniBucket) {
    return miniBucket.inputs[miniBucket.inputs.length - 1];
  }
}
