package org.bdmrf.inference.conditional;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.bdmrf.numerics.Vectors;

/**
 * A sum of monomials, with the linear ones stored in parallel arrays because most models have no
 * others.
 */
public final class Polynomial implements Serializable {
  private final double constant;
  private final int[] features;
  private final double[] weights;
  private final Monomial[] products;

  public Polynomial(double intercept, List<Monomial> monomials) {
    double sum = intercept;
    List<Monomial> linear = new ArrayList<>();
    List<Monomial> higherOrder = new ArrayList<>();
    for (Monomial monomial : monomials) {
      switch (monomial.features().length) {
        case 0 -> sum += monomial.weight();
        case 1 -> linear.add(monomial);
        default -> higherOrder.add(monomial);
      }
    }
    constant = sum;
    features = new int[linear.size()];
    weights = new double[linear.size()];
    for (int i = 0; i < features.length; i++) {
      features[i] = linear.get(i).features()[0];
      weights[i] = linear.get(i).weight();
    }
    products = higherOrder.toArray(new Monomial[0]);
  }

  public double evaluate(double[] values) {
    double sum = constant;
    for (int i = 0; i < features.length; i++) {
      sum += weights[i] * values[features[i]];
    }
    for (Monomial product : products) {
      sum += product.evaluate(values);
    }
    return sum;
  }

  /** Fills the result with the value in each row, given each feature's column. */
  public void evaluateRows(IntFunction<double[]> columns, double[] result) {
    Arrays.fill(result, constant);
    for (int i = 0; i < features.length; i++) {
      Vectors.addScaled(columns.apply(features[i]), weights[i], result);
    }
    for (Monomial monomial : products) {
      double[] product = new double[result.length];
      Arrays.fill(product, 1);
      for (int feature : monomial.features()) {
        double[] column = columns.apply(feature);
        for (int row = 0; row < product.length; row++) {
          product[row] *= column[row];
        }
      }
      Vectors.addScaled(product, monomial.weight(), result);
    }
  }
}
