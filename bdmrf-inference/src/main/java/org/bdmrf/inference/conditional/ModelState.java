package org.bdmrf.inference.conditional;

import java.io.Serializable;
import org.bdmrf.family.Family;

/** One row of a model's variables, with the features that follow from it. Not thread-safe. */
public final class ModelState implements Serializable {
  private final Factorization model;
  private final double[] values;
  private final double[] features;

  /** A state whose variables have yet to be set. */
  public ModelState(Factorization model) {
    this.model = model;
    values = new double[model.size()];
    features = new double[model.featureCount()];
  }

  public ModelState copy() {
    ModelState copy = new ModelState(model);
    System.arraycopy(values, 0, copy.values, 0, values.length);
    System.arraycopy(features, 0, copy.features, 0, features.length);
    return copy;
  }

  public double value(int variable) {
    return values[variable];
  }

  public double[] values(int[] variables) {
    double[] selected = new double[variables.length];
    for (int i = 0; i < selected.length; i++) {
      selected[i] = values[variables[i]];
    }
    return selected;
  }

  /** The backing array, for polynomials to read. */
  public double[] features() {
    return features;
  }

  public void set(int variable, double value) {
    values[variable] = value;
    Family family = model.family(variable);
    int first = model.firstFeature(variable);
    for (int component = family.dimension() - 1; component >= 0; component--) {
      features[first + component] = family.statistic(value, component);
    }
    applyFunctions(variable);
  }

  public void set(int[] variables, double[] newValues) {
    for (int i = 0; i < variables.length; i++) {
      set(variables[i], newValues[i]);
    }
  }

  /** A faster {@link #set}, for a caller that knows the variable's one statistic. */
  public void setScalar(int variable, double value, double statistic) {
    values[variable] = value;
    setStatistic(variable, 0, statistic);
  }

  /** Gives a variable a statistic that need not be any value's, such as a mean. */
  public void setStatistic(int variable, int component, double statistic) {
    features[model.firstFeature(variable) + component] = statistic;
    applyFunctions(variable);
  }

  private void applyFunctions(int variable) {
    int first = model.firstFeature(variable);
    for (int index : model.functionsOf(variable)) {
      Feature feature = model.feature(index);
      features[index] = feature.applyFunction(features[first + feature.component()]);
    }
  }
}
