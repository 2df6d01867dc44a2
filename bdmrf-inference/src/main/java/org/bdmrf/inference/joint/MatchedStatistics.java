package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.model.Member;
import org.bdmrf.model.Term;
import org.jspecify.annotations.Nullable;

/**
 * The sufficient statistics whose expectations a component's model should share with the data.
 * Vectors list the means, then the marginal distributions, and then the products along edges within
 * the block. Each has a natural parameter that can take any value without affecting
 * normalizability, except for the mean of a variable whose eta has a limit.
 */
final class MatchedStatistics {
  /** Which statistics are matched. Each includes those before it. */
  enum Scope {
    MEANS,
    MARGINALS,
    EDGES
  }

  /** Receives a plain term whose weight is a parameter times a multiplier. */
  @FunctionalInterface
  interface TermSink {
    void accept(int parameter, List<Member> members, double multiplier);
  }

  /** A product of one or two centered statistics, in the order of the model's term. */
  private record Product(
      int parameter, List<Member> members, int[] variables, int[] features, double[] means) {
    boolean contains(int variable) {
      return variables[0] == variable || variables[variables.length - 1] == variable;
    }

    double sum(StateColumns states, double[] weights, int from, int to) {
      double[] first = states.getColumn(features[0]);
      double firstMean = means[0];
      double sum = 0;
      if (features.length == 1) {
        for (int i = from; i < to; i++) {
          sum += weights[i] * (first[i] - firstMean);
        }
        return sum;
      }
      double[] second = states.getColumn(features[1]);
      double secondMean = means[1];
      for (int i = from; i < to; i++) {
        sum += weights[i] * (first[i] - firstMean) * (second[i] - secondMean);
      }
      return sum;
    }
  }

  private final BlockComponent component;
  private final ComponentData data;
  private final Factorization model;
  private final List<Product> products = new ArrayList<>();
  private final Map<Integer, MarginalBasis> marginals = new LinkedHashMap<>();

  /** By variable, the index of the mean of its first component. */
  private final int[] firstMeans;

  private final ColumnLayout layout;
  private int size;

  MatchedStatistics(BlockComponent component, ComponentData data, Scope scope) {
    this.component = component;
    this.data = data;
    model = component.factorization();
    firstMeans = new int[model.size()];
    for (int variable : component.adjustable()) {
      firstMeans[variable] = size;
      for (int k = 0; k < model.family(variable).dimension(); k++) {
        addProduct(List.of(new Member(model.name(variable), k)));
      }
    }
    for (int variable : component.adjustable()) {
      boolean isReweighted = component.isReweightable(variable);
      if (scope != Scope.MEANS
          && !component.hasLimit(variable)
          && (isReweighted || model.node(variable).isTilted())) {
        MarginalBasis marginal = new MarginalBasis(model, variable, isReweighted, data, size);
        marginals.put(variable, marginal);
        size += marginal.size();
      }
    }
    for (Term term : component.model().terms()) {
      if (scope == Scope.EDGES && isFree(term)) {
        addProduct(term.members());
      }
    }
    layout = new ColumnLayout(model, marginals);
  }

  int size() {
    return size;
  }

  /** That of the states which {@link #accumulate} reads. */
  ColumnLayout layout() {
    return layout;
  }

  /** The index of the mean of a component of an adjustable variable's statistic. */
  int findMean(int variable, int statistic) {
    return firstMeans[variable] + statistic;
  }

  @Nullable MarginalBasis findMarginal(int variable) {
    return marginals.get(variable);
  }

  /** Adds each statistic's weighted values in a range of the states to the sums. */
  void accumulate(StateColumns states, double[] weights, int from, int to, double[] sums) {
    for (Product product : products) {
      sums[product.parameter] += product.sum(states, weights, from, to);
    }
    for (MarginalBasis marginal : marginals.values()) {
      marginal.accumulate(states, weights, from, to, sums);
    }
  }

  /** A bound on each statistic's magnitude in the data. */
  double[] computeBounds() {
    double[] bounds = new double[size];
    Arrays.fill(bounds, 1);
    for (Product product : products) {
      for (int k = 0; k < product.variables.length; k++) {
        bounds[product.parameter] *=
            data.summarize(product.variables[k], product.members.get(k)).maxDeviation();
      }
    }
    return bounds;
  }

  /** The indexes of the products that link a variable to another. */
  int[] findEdgesOf(int variable) {
    return products.stream()
        .filter(product -> product.variables.length == 2 && product.contains(variable))
        .mapToInt(Product::parameter)
        .toArray();
  }

  /** The indexes of every statistic that depends on a variable. */
  int[] findStatisticsOf(int variable) {
    IntStream ownProducts =
        products.stream()
            .filter(product -> product.contains(variable))
            .mapToInt(Product::parameter);
    MarginalBasis marginal = marginals.get(variable);
    return marginal == null
        ? ownProducts.toArray()
        : IntStream.concat(
                ownProducts,
                IntStream.range(marginal.offset(), marginal.offset() + marginal.size()))
            .toArray();
  }

  /** Multiplies out the products. */
  void expandProducts(TermSink sink) {
    for (Product product : products) {
      sink.accept(product.parameter, product.members, 1);
      for (int end = 0; product.variables.length == 2 && end < 2; end++) {
        sink.accept(product.parameter, List.of(product.members.get(end)), -product.means[1 - end]);
      }
    }
  }

  /** What adds each statistic, times its parameter, to the model's log density. */
  Correction toCorrection(double[] parameters) {
    Correction correction = new Correction();
    expandProducts((parameter, members, multiplier) -> {
      if (parameters[parameter] != 0) {
        correction.weights().merge(members, multiplier * parameters[parameter], Double::sum);
      }
    });
    marginals.values().forEach(marginal -> marginal.addTo(correction, parameters));
    return correction;
  }

  /**
   * Whether a term is an edge within the block whose weight is free: no member's eta has a limit,
   * and at most one, a Gaussian's statistic, is unbounded.
   */
  private boolean isFree(Term term) {
    boolean hasAdjustable = false;
    for (Member member : term.members()) {
      int variable = model.graph().indexOf(member.variable());
      Family family = model.family(variable);
      if (variable < component.parentCount()) {
        return false;
      }
      Range range = Range.of(family.tails(member.component()));
      if ((member.function() == null ? range : member.function().range(range)).isBounded()) {
        if (component.hasLimit(variable)) {
          return false;
        }
        hasAdjustable = true;
      } else if (!(family instanceof QuadraticFamily) || member.function() != null) {
        return false;
      }
    }
    return term.members().size() == 2 && hasAdjustable;
  }

  private void addProduct(List<Member> members) {
    int count = members.size();
    Product product =
        new Product(size++, members, new int[count], new int[count], new double[count]);
    for (int k = 0; k < count; k++) {
      int variable = model.graph().indexOf(members.get(k).variable());
      product.variables[k] = variable;
      product.features[k] = model.findFeatures(members.subList(k, k + 1))[0];
      product.means[k] = data.summarize(variable, members.get(k)).mean();
    }
    products.add(product);
  }
}
