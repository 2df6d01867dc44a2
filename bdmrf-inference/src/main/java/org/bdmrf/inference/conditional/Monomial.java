package org.bdmrf.inference.conditional;

import java.io.Serializable;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** A weight times a product of features, which are given by index in ascending order. */
public record Monomial(int[] features, double weight) implements Serializable {
  public double evaluate(double[] values) {
    double product = weight;
    for (int feature : features) {
      product *= values[feature];
    }
    return product;
  }

  /** The coefficient of the features that match the predicate. */
  public Monomial withoutFeatures(IntPredicate predicate) {
    return new Monomial(selectFeatures(predicate.negate()), weight);
  }

  public int[] selectFeatures(IntPredicate predicate) {
    int[] selected = new int[features.length];
    int count = 0;
    for (int feature : features) {
      if (predicate.test(feature)) {
        selected[count++] = feature;
      }
    }
    return Arrays.copyOf(selected, count);
  }
}
