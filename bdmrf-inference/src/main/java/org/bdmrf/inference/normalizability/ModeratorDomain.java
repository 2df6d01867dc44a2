package org.bdmrf.inference.normalizability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.bdmrf.family.Family;
import org.bdmrf.function.CovariateFunction;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.Feature;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.inference.conditional.SupportValues;

/**
 * The variables that some weights depend on, and the corners of their joint range. What is linear
 * in each feature has its extremes at those corners.
 */
final class ModeratorDomain {
  private static final int MAX_CORNER_COUNT = 1 << 14;

  /** Stands for an infinite end, so that terms which cancel along it still do. */
  private static final double INFINITY_PROXY = 1e60;

  /** Features that vary together, and their possible joint values. */
  private record Axis(int[] features, double[][] points) {}

  private final Factorization model;
  private final Map<Integer, Set<Integer>> featuresOf = new TreeMap<>();
  private final List<Axis> axes = new ArrayList<>();
  private boolean multilinear = true;
  private boolean attained = true;
  private boolean bounded = true;

  ModeratorDomain(Factorization model, List<Monomial> monomials) {
    this.model = model;
    Set<Integer> repeated = new HashSet<>();
    for (Monomial monomial : monomials) {
      int last = -1;
      for (int feature : monomial.features()) {
        featuresOf.computeIfAbsent(model.variableOf(feature), _ -> new TreeSet<>()).add(feature);
        if (feature == last) {
          repeated.add(model.variableOf(feature));
        }
        last = feature;
      }
    }
    for (Map.Entry<Integer, Set<Integer>> entry : featuresOf.entrySet()) {
      int[] features = entry.getValue().stream().mapToInt(Integer::intValue).toArray();
      addAxes(model.family(entry.getKey()), features, repeated.contains(entry.getKey()));
    }
  }

  /** A range that holds all the values of a feature. */
  static Range rangeOf(Factorization model, int index) {
    Feature feature = model.feature(index);
    Family family = model.family(feature.variable());
    CovariateFunction function = feature.function();
    if (function == null) {
      return Range.of(family.tails(feature.component()));
    }
    return Arrays.stream(SupportValues.enumerate(family))
        .map(value -> feature.evaluate(family, value))
        .mapToObj(result -> new Range(result, result))
        .reduce(Range::union)
        .orElseGet(() -> function.range(Range.of(family.tails(feature.component()))));
  }

  /** A number from the corners, with the proxy replaced by infinity. */
  static double restoreInfinity(double number) {
    return Math.abs(number) > Math.sqrt(INFINITY_PROXY)
        ? number * Double.POSITIVE_INFINITY
        : number;
  }

  int[] variables() {
    return featuresOf.keySet().stream().mapToInt(Integer::intValue).toArray();
  }

  /** Whether the corners are few enough to visit, and hold the extremes. */
  boolean isSearchable() {
    double corners = 1;
    for (Axis axis : axes) {
      corners *= axis.points().length;
    }
    return multilinear && corners <= MAX_CORNER_COUNT;
  }

  /** Whether the variables can come arbitrarily close to each corner. */
  boolean areCornersAttained() {
    return attained;
  }

  boolean isBounded() {
    return bounded;
  }

  /** Whether a test holds at every corner. It is given the scratch array, set to each in turn. */
  boolean holdsEverywhere(double[] features, Predicate<double[]> test) {
    return holdsFrom(0, features, test);
  }

  private boolean holdsFrom(int index, double[] features, Predicate<double[]> test) {
    if (index == axes.size()) {
      return test.test(features);
    }
    Axis axis = axes.get(index);
    for (double[] point : axis.points()) {
      for (int i = 0; i < point.length; i++) {
        features[axis.features()[i]] = point[i];
      }
      if (!holdsFrom(index + 1, features, test)) {
        return false;
      }
    }
    return true;
  }

  private void addAxes(Family family, int[] features, boolean repeated) {
    double[] values = SupportValues.enumerate(family);
    if (values.length > 0 && (features.length > 1 || repeated)) {
      double[][] points = new double[values.length][features.length];
      for (int i = 0; i < values.length; i++) {
        for (int j = 0; j < features.length; j++) {
          points[i][j] = model.feature(features[j]).evaluate(family, values[i]);
        }
      }
      axes.add(new Axis(features, points));
      return;
    }
    multilinear &= !repeated;
    attained &= features.length == 1;
    for (int feature : features) {
      CovariateFunction function = model.feature(feature).function();
      attained &= function == null || function.isMonotone() || values.length > 0;
      Range range = rangeOf(model, feature);
      bounded &= range.isBounded();
      double[][] ends = {
        {Math.max(range.low(), -INFINITY_PROXY)}, {Math.min(range.high(), INFINITY_PROXY)}
      };
      axes.add(new Axis(new int[] {feature}, ends));
    }
  }
}
