package org.bdmrf.mixedmarkov.learning;

import java.io.Serializable;
import java.util.Arrays;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.field.Field;
import org.bdmrf.mixedmarkov.field.FieldFactor;

/** All assignments of one row's hidden variables, as a junction tree over the parameters. */
final class HiddenStateTree implements Serializable {
  private final EliminationPlan plan;
  private final int[] offsets;
  private final int[] indexes;
  private final double[] fixedLogWeights;

  HiddenStateTree(Field field, EliminationPlan plan, Parameters parameters) {
    this.plan = plan;
    double[][] logTables = field.buildLogTables();
    offsets = new int[logTables.length + 1];
    for (int factor = 0; factor < logTables.length; factor++) {
      offsets[factor + 1] = offsets[factor] + logTables[factor].length;
    }
    indexes = new int[offsets[logTables.length]];
    Arrays.fill(indexes, Parameters.FIXED);
    fixedLogWeights = new double[indexes.length];
    for (int factor = 0; factor < logTables.length; factor++) {
      System.arraycopy(
          logTables[factor], 0, fixedLogWeights, offsets[factor], logTables[factor].length);
      indexParameters(field.factors().get(factor), factor, field.sizes(), parameters);
    }
  }

  long estimateByteCount() {
    return (long) indexes.length * (Integer.BYTES + Double.BYTES);
  }

  /**
   * Adds the expected number of uses of each parameter, times a weight, to the counts.
   *
   * @return the log of the completions' total weight
   */
  double addExpectedCounts(double[] theta, double weight, double[] counts) {
    BucketTree tree = BucketTree.ofSumProduct(plan, buildLogTables(theta));
    double[][] probabilities = tree.computeProbabilities();
    for (int factor = 0; factor < offsets.length - 1; factor++) {
      for (int cell = offsets[factor]; cell < offsets[factor + 1]; cell++) {
        if (indexes[cell] != Parameters.FIXED) {
          counts[indexes[cell]] += weight * probabilities[factor][cell - offsets[factor]];
        }
      }
    }
    return tree.logTotal();
  }

  private double[][] buildLogTables(double[] theta) {
    double[][] tables = new double[offsets.length - 1][];
    for (int factor = 0; factor < tables.length; factor++) {
      tables[factor] = new double[offsets[factor + 1] - offsets[factor]];
      for (int cell = offsets[factor]; cell < offsets[factor + 1]; cell++) {
        tables[factor][cell - offsets[factor]] =
            indexes[cell] == Parameters.FIXED ? fixedLogWeights[cell] : theta[indexes[cell]];
      }
    }
    return tables;
  }

  private void indexParameters(
      FieldFactor factor, int factorIndex, int[] sizes, Parameters parameters) {
    factor.forEachCell(
        sizes,
        (cell, states) ->
            indexes[offsets[factorIndex] + cell] = parameters.findIndex(factorIndex, states));
  }
}
