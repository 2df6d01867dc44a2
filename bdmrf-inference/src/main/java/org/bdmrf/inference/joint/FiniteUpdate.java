package org.bdmrf.inference.joint;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.numerics.LogWeights;
import org.bdmrf.numerics.Vectors;

/** Draws finite variables from their joint conditional, which is tabulated for every chain. */
final class FiniteUpdate implements ColumnUpdate {
  private final TunableEnergy energy;
  private final int[] variables;
  private final List<TunableEnergy.Coefficient> coefficients;

  /** By index in the layout, each column of the variables over their joint states. */
  private final Map<Integer, double[]> tables = new TreeMap<>();

  private final double[] logBaseMeasures;

  /** By coefficient, the product of its shared features in each joint state. */
  private final double[][] basis;

  FiniteUpdate(TunableEnergy energy, int... variables) {
    this.energy = energy;
    this.variables = variables;
    Factorization model = energy.model();
    StateColumns table = StateColumns.enumerate(energy.layout(), variables);
    logBaseMeasures = new double[table.size()];
    for (int variable : variables) {
      for (int index : energy.layout().listColumns(variable)) {
        tables.put(index, table.getColumn(index));
      }
      for (int state = 0; state < logBaseMeasures.length; state++) {
        logBaseMeasures[state] +=
            model.family(variable).logBaseMeasure(table.getValues(variable)[state]);
      }
    }
    coefficients = energy.groupTerms(variables);
    basis = new double[coefficients.size()][];
    Arrays.setAll(basis, k -> table.multiply(coefficients.get(k).sharedFeatures()));
  }

  @Override
  public Runnable open(StateColumns chains, RandomGenerator random) {
    double[][] scratch = chains.getScratch(1 + logBaseMeasures.length);
    double[][] weights = Arrays.copyOfRange(scratch, 1, scratch.length);
    int[] states = new int[chains.size()];
    return () -> {
      computeLogWeights(chains, scratch[0], weights);
      LogWeights.drawColumns(weights, scratch[0], states, random);
      tables.forEach((index, table) -> Vectors.select(table, states, chains.getColumn(index)));
    };
  }

  private void computeLogWeights(StateColumns chains, double[] buffer, double[][] result) {
    double[] constants = logBaseMeasures.clone();
    double[] logFactors = new double[constants.length];
    for (int variable : variables) {
      energy.evaluateMarginalTerm(variable, tables::get, logFactors);
      Vectors.addScaled(logFactors, 1, constants);
    }
    for (int state = 0; state < result.length; state++) {
      Arrays.fill(result[state], constants[state]);
    }
    for (int k = 0; k < basis.length; k++) {
      coefficients.get(k).evaluate(chains, buffer);
      for (int state = 0; state < result.length; state++) {
        if (basis[k][state] != 0) {
          Vectors.addScaled(buffer, basis[k][state], result[state]);
        }
      }
    }
  }
}
