package org.bdmrf.inference.conditional;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import org.bdmrf.family.Family;

/**
 * The terms of a node's conditional that hold a function of it: a sum of basis functions of its own
 * value, each with a coefficient that depends on the other variables alone.
 */
final class Tilt implements Serializable {
  /**
   * Elliptical slice sampling moves on a circle of this many angles, whose cosines are tabulated.
   */
  private static final int ANGLE_COUNT = 4096;

  private static final double[] COSINES = new double[ANGLE_COUNT];

  static {
    Arrays.setAll(COSINES, i -> Math.cos(2 * Math.PI * i / ANGLE_COUNT));
  }

  private final int variable;
  private final Family family;

  /** Each basis function is a product of the node's own features. */
  private final Feature[][] basis;

  /** The same products over a state's features. */
  private final Monomial[] monomials;

  private final Polynomial[] coefficients;

  Tilt(Factorization model, int variable, List<Monomial> terms) {
    this.variable = variable;
    family = model.family(variable);
    IntPredicate isOwn = feature -> model.variableOf(feature) == variable;
    Map<List<Integer>, List<Monomial>> byFunction = new LinkedHashMap<>();
    for (Monomial term : terms) {
      List<Integer> own = Arrays.stream(term.selectFeatures(isOwn)).boxed().toList();
      byFunction.computeIfAbsent(own, _ -> new ArrayList<>()).add(term.withoutFeatures(isOwn));
    }
    basis = new Feature[byFunction.size()][];
    monomials = new Monomial[basis.length];
    int index = 0;
    for (List<Integer> own : byFunction.keySet()) {
      basis[index] = own.stream().map(model::feature).toArray(Feature[]::new);
      monomials[index++] = new Monomial(own.stream().mapToInt(Integer::intValue).toArray(), 1);
    }
    coefficients =
        byFunction.values().stream().map(sum -> new Polynomial(0, sum)).toArray(Polynomial[]::new);
  }

  int countFunctions() {
    return basis.length;
  }

  double[] evaluateCoefficients(ModelState state) {
    double[] values = new double[coefficients.length];
    for (int k = 0; k < values.length; k++) {
      values[k] = coefficients[k].evaluate(state.features());
    }
    return values;
  }

  double evaluateFunction(int index, double value) {
    double product = 1;
    for (Feature feature : basis[index]) {
      product *= feature.evaluate(family, value);
    }
    return product;
  }

  /** The tilt at the node's current value. */
  double evaluate(double[] coefficientValues, ModelState state) {
    double sum = 0;
    for (int k = 0; k < monomials.length; k++) {
      sum += coefficientValues[k] * monomials[k].evaluate(state.features());
    }
    return sum;
  }

  /**
   * One step of elliptical slice sampling (Murray, Adams & MacKay, 2010) from the current value,
   * with a normal distribution as the prior and this tilt as the likelihood.
   */
  void updateBySlice(ModelState state, double mean, double variance, RandomGenerator random) {
    double current = state.value(variable);
    double[] weights = evaluateCoefficients(state);
    double auxiliary = Math.sqrt(variance) * random.nextGaussian();
    double threshold = evaluate(weights, state) - random.nextExponential();
    // The bracket excludes both ends, and shrinks toward angle 0, which is the current value.
    int angle = random.nextInt(ANGLE_COUNT);
    int low = angle - ANGLE_COUNT;
    int high = angle;
    while (angle != 0) {
      double cosine = COSINES[angle & (ANGLE_COUNT - 1)];
      double sine = COSINES[(angle - ANGLE_COUNT / 4) & (ANGLE_COUNT - 1)];
      double proposed = mean + (current - mean) * cosine + auxiliary * sine;
      state.setScalar(variable, proposed, proposed);
      if (evaluate(weights, state) >= threshold) {
        return;
      }
      low = angle < 0 ? angle : low;
      high = angle < 0 ? high : angle;
      angle = random.nextInt(low + 1, high);
    }
    state.setScalar(variable, current, current);
  }
}
