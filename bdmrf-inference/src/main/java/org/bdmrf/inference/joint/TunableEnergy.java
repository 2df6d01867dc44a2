package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.numerics.Vectors;

/**
 * A component's log density, less its base measures, as a function of the parameters of its {@link
 * MatchedStatistics}. Setting those changes weights in place, so that a sampler is built only once.
 */
final class TunableEnergy {
  private final Factorization model;
  private final MatchedStatistics statistics;

  /** The index of each term, by its ascending features. An intercept is a term of one feature. */
  private final Map<List<Integer>, Integer> indexes = new HashMap<>();

  private final List<Monomial> terms = new ArrayList<>();
  private final List<List<Integer>> termsByVariable = new ArrayList<>();
  private final List<Contribution> contributions = new ArrayList<>();
  private final double[] baseWeights;
  private final double[] weights;
  private final double[] parameters;

  /** A multiple of a parameter that adds to the weight of a term. */
  private record Contribution(int parameter, int term, double multiplier) {}

  /** The sum of some terms without the features that they share. */
  final class Coefficient {
    private final int[] sharedFeatures;
    private final int[] termIndexes;
    private final int[][] otherFeatures;

    private Coefficient(List<Integer> shared, List<Integer> members, IntPredicate isShared) {
      sharedFeatures = toArray(shared);
      termIndexes = toArray(members);
      otherFeatures = new int[termIndexes.length][];
      for (int i = 0; i < termIndexes.length; i++) {
        otherFeatures[i] = terms.get(termIndexes[i]).withoutFeatures(isShared).features();
      }
    }

    int[] sharedFeatures() {
      return sharedFeatures;
    }

    /** Writes its value in each state. */
    void evaluate(StateColumns states, double[] result) {
      double constant = 0;
      for (int i = 0; i < termIndexes.length; i++) {
        constant += otherFeatures[i].length == 0 ? weights[termIndexes[i]] : 0;
      }
      Arrays.fill(result, constant);
      for (int i = 0; i < termIndexes.length; i++) {
        if (otherFeatures[i].length > 0) {
          Vectors.addScaled(states.multiply(otherFeatures[i]), weights[termIndexes[i]], result);
        }
      }
    }
  }

  /** Starts with all parameters at zero, where it is the model's energy. */
  TunableEnergy(Factorization model, int[] variables, MatchedStatistics statistics) {
    this.model = model;
    this.statistics = statistics;
    for (int variable = 0; variable < model.size(); variable++) {
      termsByVariable.add(new ArrayList<>());
    }
    for (int variable : variables) {
      double[] intercept = model.model().intercepts().get(variable);
      for (int k = 0; k < intercept.length; k++) {
        addTerm(new Monomial(new int[] {model.firstFeature(variable) + k}, intercept[k]));
      }
    }
    ConnectedComponents.collectTerms(model, variables).forEach(this::addTerm);
    statistics.expandProducts((parameter, members, multiplier) -> {
      int term = addTerm(new Monomial(model.findFeatures(members), 0));
      contributions.add(new Contribution(parameter, term, multiplier));
    });
    baseWeights = new double[terms.size()];
    for (int term = 0; term < baseWeights.length; term++) {
      baseWeights[term] = terms.get(term).weight();
    }
    weights = baseWeights.clone();
    parameters = new double[statistics.size()];
  }

  Factorization model() {
    return model;
  }

  ColumnLayout layout() {
    return statistics.layout();
  }

  void setParameters(double[] newParameters) {
    System.arraycopy(newParameters, 0, parameters, 0, parameters.length);
    System.arraycopy(baseWeights, 0, weights, 0, weights.length);
    for (Contribution contribution : contributions) {
      weights[contribution.term] += contribution.multiplier * parameters[contribution.parameter];
    }
  }

  /** The terms that hold any of the variables, grouped by their features of those variables. */
  List<Coefficient> groupTerms(int... variables) {
    return groupTerms(variables, new BitSet());
  }

  /** The same, without the terms that hold an excluded variable. */
  List<Coefficient> groupTerms(int[] variables, BitSet excluded) {
    BitSet selected = ConnectedComponents.toBitSet(variables);
    IntPredicate isOwn = feature -> selected.get(model.variableOf(feature));
    IntPredicate isExcluded = feature -> excluded.get(model.variableOf(feature));
    Map<List<Integer>, List<Integer>> groups = new LinkedHashMap<>();
    BitSet visited = new BitSet();
    for (int variable : variables) {
      for (int index : termsByVariable.get(variable)) {
        Monomial term = terms.get(index);
        if (!visited.get(index) && term.selectFeatures(isExcluded).length == 0) {
          visited.set(index);
          groups
              .computeIfAbsent(toList(term.selectFeatures(isOwn)), _ -> new ArrayList<>())
              .add(index);
        }
      }
    }
    List<Coefficient> coefficients = new ArrayList<>();
    groups.forEach((own, members) -> coefficients.add(new Coefficient(own, members, isOwn)));
    return coefficients;
  }

  /** Writes what the parameters of a variable's marginal add to the energy of each state. */
  void evaluateMarginalTerm(int variable, IntFunction<double[]> columns, double[] result) {
    MarginalBasis marginal = statistics.findMarginal(variable);
    if (marginal == null) {
      Arrays.fill(result, 0);
    } else {
      FunctionTable.interpolate(
          marginal.selectParameters(parameters),
          columns.apply(layout().findPosition(variable)),
          result);
    }
  }

  /** Merges the term with any of the same features, and returns its index. */
  private int addTerm(Monomial term) {
    Integer index = indexes.putIfAbsent(toList(term.features()), terms.size());
    if (index != null) {
      terms.set(index, new Monomial(term.features(), terms.get(index).weight() + term.weight()));
      return index;
    }
    for (int feature : term.features()) {
      termsByVariable.get(model.variableOf(feature)).add(terms.size());
    }
    terms.add(term);
    return terms.size() - 1;
  }

  private static List<Integer> toList(int[] numbers) {
    List<Integer> list = new ArrayList<>(numbers.length);
    for (int number : numbers) {
      list.add(number);
    }
    return list;
  }

  private static int[] toArray(List<Integer> list) {
    int[] numbers = new int[list.size()];
    Arrays.setAll(numbers, list::get);
    return numbers;
  }
}
