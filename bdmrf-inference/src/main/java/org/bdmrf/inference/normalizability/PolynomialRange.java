package org.bdmrf.inference.normalizability;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.bdmrf.function.Curve;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.inference.conditional.Polynomial;
import org.bdmrf.numerics.UnionFind;

/**
 * The range of a sum of monomials over all values of its variables.
 *
 * @param exact whether both bounds are tight
 */
record PolynomialRange(Range range, boolean exact) {
  /** Monomials that share no variable reach their extremes separately. */
  static PolynomialRange of(Factorization model, List<Monomial> monomials, double[] scratch) {
    double constant = 0;
    List<Monomial> varying = new ArrayList<>();
    for (Monomial monomial : monomials) {
      if (monomial.features().length == 0) {
        constant += monomial.weight();
      } else {
        varying.add(monomial);
      }
    }
    PolynomialRange sum = new PolynomialRange(new Range(constant, constant), true);
    if (!varying.isEmpty()) {
      for (List<Monomial> group : groupBySharedVariable(model, varying)) {
        PolynomialRange groupRange = ofLinked(model, group, scratch);
        sum = new PolynomialRange(sum.range.plus(groupRange.range), sum.exact && groupRange.exact);
      }
    }
    return sum;
  }

  /** The range of a monomial by interval arithmetic, which knows that a square is not negative. */
  static Range boundMonomial(Factorization model, Monomial monomial) {
    Range product = new Range(monomial.weight(), monomial.weight());
    int[] features = monomial.features();
    int i = 0;
    while (i < features.length) {
      Range factor = ModeratorDomain.rangeOf(model, features[i]);
      boolean squared = i + 1 < features.length && features[i + 1] == features[i];
      product = product.times(squared ? Curve.SQUARE.function().range(factor) : factor);
      i += squared ? 2 : 1;
    }
    return product;
  }

  private static PolynomialRange ofLinked(
      Factorization model, List<Monomial> group, double[] scratch) {
    ModeratorDomain moderators = new ModeratorDomain(model, group);
    if (!moderators.isSearchable() || (group.size() == 1 && !moderators.isBounded())) {
      Range sum = new Range(0, 0);
      for (Monomial monomial : group) {
        sum = sum.plus(boundMonomial(model, monomial));
      }
      return new PolynomialRange(sum, group.size() == 1 && moderators.areCornersAttained());
    }
    Polynomial polynomial = new Polynomial(0, group);
    double[] ends = {Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    moderators.holdsEverywhere(
        scratch,
        corner -> {
          double value = ModeratorDomain.restoreInfinity(polynomial.evaluate(corner));
          ends[0] = Math.min(ends[0], value);
          ends[1] = Math.max(ends[1], value);
          return true;
        });
    return Double.isNaN(ends[0])
        ? new PolynomialRange(Range.ALL, false)
        : new PolynomialRange(new Range(ends[0], ends[1]), moderators.areCornersAttained());
  }

  private static Collection<List<Monomial>> groupBySharedVariable(
      Factorization model, List<Monomial> monomials) {
    UnionFind components = new UnionFind();
    for (Monomial monomial : monomials) {
      for (int feature : monomial.features()) {
        components.union(model.variableOf(monomial.features()[0]), model.variableOf(feature));
      }
    }
    return components.partition(monomials, monomial -> model.variableOf(monomial.features()[0]));
  }
}
