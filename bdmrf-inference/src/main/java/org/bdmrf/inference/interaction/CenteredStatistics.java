package org.bdmrf.inference.interaction;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Standardization;
import org.bdmrf.family.Family;
import org.bdmrf.function.Curve;
import org.bdmrf.inference.moderation.HigherOrderTerm;
import org.bdmrf.inference.selection.CurveAdjustment;

/** The centered statistics of a design's variables, from which products are made. */
final class CenteredStatistics implements Serializable {
  /** The scale of tanh, in standard deviations: nearly straight over most of the data. */
  private static final double TANH_SCALE = 1.5;

  private record CenteredColumns(HigherOrderTerm.Multiplicand factor, double[][] columns)
      implements Serializable {}

  private final Design design;
  private final double[] weightFractions;
  private final Map<Integer, CenteredColumns> plain = new HashMap<>();
  private final Map<Integer, CenteredColumns> curved = new HashMap<>();

  private final Map<Integer, List<double[][]>> splineBases = new HashMap<>();

  CenteredStatistics(Design design, List<Product> products, CurveAdjustment curves) {
    curves
        .basesByNode()
        .forEach((node, indexes) ->
            splineBases.put(node, Arrays.stream(indexes).mapToObj(curves.bases()::get).toList()));
    this.design = design;
    double[] weights = design.data().weights().values();
    double total = Arrays.stream(weights).sum();
    weightFractions = Arrays.stream(weights).map(weight -> weight / total).toArray();
    for (Product product : products) {
      for (int member : product.members()) {
        boolean bounded = product.curved().contains(member);
        (bounded ? curved : plain).computeIfAbsent(member, variable -> center(variable, bounded));
      }
    }
  }

  Design design() {
    return design;
  }

  List<HigherOrderTerm.Multiplicand> getFactors(Product product) {
    return product.members().stream()
        .map(member -> getCenteredColumns(product, member).factor())
        .toList();
  }

  /** The columns of the curves that a node's regression is adjusted for. */
  List<double[][]> listSplineBases(int node) {
    return splineBases.getOrDefault(node, List.of());
  }

  /** A member's columns in a product. */
  double[][] getColumns(Product product, int member) {
    return getCenteredColumns(product, member).columns();
  }

  /** The columns of any variable, without a bounded function. */
  double[][] computeColumns(int variable) {
    return center(variable, false).columns();
  }

  /** The products of all members but one: a column for each combination of their components. */
  double[][] multiplyExcept(Product product, int omitted) {
    return product.members().stream()
        .filter(member -> member != omitted)
        .map(member -> getColumns(product, member))
        .reduce(CenteredStatistics::multiply)
        .orElseThrow();
  }

  /** The weighted mean of a column. */
  private double computeMean(double[] column) {
    double sum = 0;
    for (int row = 0; row < column.length; row++) {
      sum += weightFractions[row] > 0 ? weightFractions[row] * column[row] : 0;
    }
    return sum;
  }

  private CenteredColumns getCenteredColumns(Product product, int member) {
    return Objects.requireNonNull((product.curved().contains(member) ? curved : plain).get(member));
  }

  private CenteredColumns center(int variable, boolean bounded) {
    Family family = design.family(variable);
    Standardization scale = design.scale(variable);
    HigherOrderTerm.Multiplicand factor =
        new HigherOrderTerm.Multiplicand(
            design.graph().variable(variable).name(),
            bounded ? Curve.TANH.function(scale.mean()[0], TANH_SCALE * scale.spread()) : null,
            new double[family.dimension()]);
    double[] values = design.data().values().get(variable);
    double[][] columns = new double[family.dimension()][values.length];
    for (int k = 0; k < columns.length; k++) {
      for (int row = 0; row < values.length; row++) {
        columns[k][row] = weightFractions[row] > 0 ? factor.at(family, values[row], k) : 0;
      }
      factor.mean()[k] = computeMean(columns[k]);
      for (int row = 0; row < values.length; row++) {
        columns[k][row] -= factor.mean()[k];
      }
    }
    return new CenteredColumns(factor, columns);
  }

  private static double[][] multiply(double[][] left, double[][] right) {
    double[][] products = new double[left.length * right.length][left[0].length];
    for (int k = 0; k < products.length; k++) {
      double[] first = left[k / right.length];
      double[] second = right[k % right.length];
      for (int row = 0; row < first.length; row++) {
        products[k][row] = first[row] * second[row];
      }
    }
    return products;
  }
}
