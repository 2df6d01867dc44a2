package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.util.MathArrays;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.SupportValues;

/**
 * Many states of a model, stored by column: each variable's values and each feature over all of
 * them. Arithmetic on a column vectorizes. Not thread-safe.
 */
final class StateColumns {
  private final ColumnLayout layout;
  private final int size;
  private final double[][] columns;
  private final List<double[]> scratch = new ArrayList<>();

  /** Keeps {@code values}, which has a column for each variable, or an empty one to omit it. */
  StateColumns(ColumnLayout layout, double[][] values) {
    this.layout = layout;
    columns = new double[layout.countColumns()][];
    int length = 0;
    for (int variable = 0; variable < values.length; variable++) {
      if (values[variable].length > 0) {
        length = values[variable].length;
        for (int index : layout.listColumns(variable)) {
          columns[index] =
              index == layout.findValue(variable) ? values[variable] : new double[length];
        }
        updateFeatures(variable);
      }
    }
    size = length;
  }

  /** Every joint state of some finite variables, without the other variables. */
  static StateColumns enumerate(ColumnLayout layout, int[] variables) {
    int count = 1;
    for (int variable : variables) {
      count *= SupportValues.enumerate(layout.model().family(variable)).length;
    }
    double[][] values = new double[layout.model().size()][];
    Arrays.fill(values, new double[0]);
    int stride = 1;
    for (int variable : variables) {
      double[] support = SupportValues.enumerate(layout.model().family(variable));
      values[variable] = new double[count];
      for (int state = 0; state < count; state++) {
        values[variable][state] = support[state / stride % support.length];
      }
      stride *= support.length;
    }
    return new StateColumns(layout, values);
  }

  /** The number of states. */
  int size() {
    return size;
  }

  /** A backing column, such as a feature's. */
  double[] getColumn(int index) {
    return columns[index];
  }

  /** The backing column. After a change, {@link #updateFeatures} is due. */
  double[] getValues(int variable) {
    return columns[layout.findValue(variable)];
  }

  /** The positions of a variable among the knots of its {@link MarginalBasis}. */
  double[] getPositions(int variable) {
    return columns[layout.findPosition(variable)];
  }

  /** The product of some features in each state. Callers must not modify it. */
  double[] multiply(int[] features) {
    double[] product = columns[features[0]];
    for (int i = 1; i < features.length; i++) {
      product = MathArrays.ebeMultiply(product, columns[features[i]]);
    }
    return product;
  }

  /** Columns of undefined content, which the next call returns again. */
  double[][] getScratch(int count) {
    while (scratch.size() < count) {
      scratch.add(new double[size]);
    }
    return scratch.subList(0, count).toArray(new double[count][]);
  }

  void updateFeatures(int variable) {
    layout.updateFeatures(variable, columns);
  }

  /** Adds a number to a statistic in every state, after which it need not be any value's. */
  void shiftStatistic(int variable, int component, double shift) {
    double[] statistics = columns[layout.model().firstFeature(variable) + component];
    for (int i = 0; i < size; i++) {
      statistics[i] += shift;
    }
    layout.applyFunctions(variable, columns);
  }

  /** One state, in a model of the same variables. */
  ModelState extractState(int index, Factorization model) {
    ModelState state = new ModelState(model);
    for (int variable = 0; variable < model.size(); variable++) {
      int first = model.firstFeature(variable);
      state.setScalar(variable, getValues(variable)[index], columns[first][index]);
      for (int component = 1; component < model.family(variable).dimension(); component++) {
        state.setStatistic(variable, component, columns[first + component][index]);
      }
    }
    return state;
  }
}
