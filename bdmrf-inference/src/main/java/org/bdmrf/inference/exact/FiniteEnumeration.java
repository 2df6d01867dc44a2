package org.bdmrf.inference.exact;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Energy;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.numerics.LogWeights;

/**
 * Finite variables, summed over state by state, with their {@link MarginalizedVariables} integrated
 * out.
 */
public final class FiniteEnumeration implements ClosedForm {
  private static final int MAX_STATE_COUNT = 1 << 22;

  private final Factorization model;
  private final int[] variables;
  private final double[][] values;
  private final Energy energy;
  private final MarginalizedVariables marginalized;

  private final double[][] intercepts;

  private FiniteEnumeration(
      Factorization model,
      int[] variables,
      List<Monomial> terms,
      MarginalizedVariables marginalized) {
    this.model = model;
    this.variables = variables;
    this.marginalized = marginalized;
    energy = new Energy(model, variables, terms);
    values = new double[variables.length][];
    intercepts = new double[variables.length][];
    for (int i = 0; i < variables.length; i++) {
      values[i] = SupportValues.enumerate(model.family(variables[i]));
      intercepts[i] = model.model().intercepts().get(variables[i]);
    }
  }

  /**
   * Empty unless all the variables are finite or Gaussian.
   *
   * @param leaves further plain scalar nodes, which are linked only to the finite variables
   * @param budget the maximum operation count of one sum
   */
  public static Optional<FiniteEnumeration> of(
      Factorization model, int[] members, int[] leaves, double budget) {
    int[] gaussian = GaussianSet.findEligible(model, members);
    BitSet isGaussian = ConnectedComponents.toBitSet(gaussian);
    int[] finite = Arrays.stream(members).filter(variable -> !isGaussian.get(variable)).toArray();
    double stateCount = 1;
    for (int variable : finite) {
      stateCount *= SupportValues.enumerate(model.family(variable)).length;
    }
    if (!(stateCount > 0 && stateCount <= Math.min(MAX_STATE_COUNT, budget))) {
      return Optional.empty();
    }
    GaussianSet set = gaussian.length == 0 ? null : GaussianSet.of(model, gaussian).orElse(null);
    List<Monomial> terms = ConnectedComponents.collectTerms(model, finite);
    BitSet isLeaf = ConnectedComponents.toBitSet(leaves);
    terms.removeIf(term -> term.selectFeatures(f -> isLeaf.get(model.variableOf(f))).length > 0);
    MarginalizedVariables marginalized =
        new MarginalizedVariables(set, Arrays.stream(leaves).mapToObj(model::node).toList());
    double cost = 20 + 2.0 * (terms.size() + finite.length) + marginalized.estimateCost();
    boolean isWithinBudget = stateCount * cost <= budget && (set != null || gaussian.length == 0);
    return isWithinBudget
        ? Optional.of(new FiniteEnumeration(model, finite, terms, marginalized))
        : Optional.empty();
  }

  @Override
  public void draw(ModelState state, RandomGenerator random) {
    conditionOn(state).draw(state, random);
  }

  @Override
  public double logProbability(ModelState state) {
    return conditionOn(state).logProbability(state);
  }

  @Override
  public ClosedForm conditionOn(ModelState state) {
    double[] referencePoint = findReferencePoint(state);
    double[] cumulative = computeLogWeights(state, referencePoint);
    double logTotal = LogWeights.normalize(cumulative);
    for (int index = 1; index < cumulative.length; index++) {
      cumulative[index] += cumulative[index - 1];
    }
    return new CumulativeTable(this, referencePoint, cumulative, logTotal);
  }

  public double estimateCost() {
    return (countStates() + 1) * (2 * variables.length + marginalized.estimateCost());
  }

  public boolean hasMarginalizedVariables() {
    return marginalized.gaussians() != null || !marginalized.leaves().isEmpty();
  }

  /** The finite variables. */
  public int[] variables() {
    return variables;
  }

  /** The log weight of each state, with the first variable changing fastest. */
  double[] computeLogWeights(ModelState state) {
    return computeLogWeights(state, findReferencePoint(state));
  }

  private double[] computeLogWeights(ModelState state, double[] referencePoint) {
    double[] savedValues = state.values(variables);
    double[] savedGaussians = marginalized.swapGaussians(state, referencePoint);
    double[] logWeights = new double[countStates()];
    for (int index = 0; index < logWeights.length; index++) {
      setState(state, index, index == 0);
      logWeights[index] = computeLogWeight(state);
    }
    state.set(variables, savedValues);
    marginalized.swapGaussians(state, savedGaussians);
    return logWeights;
  }

  private int countStates() {
    int stateCount = 1;
    for (double[] support : values) {
      stateCount *= support.length;
    }
    return stateCount;
  }

  private double[] findReferencePoint(ModelState state) {
    double[] savedValues = state.values(variables);
    setState(state, 0, true);
    double[] referencePoint = marginalized.findReferencePoint(state);
    state.set(variables, savedValues);
    return referencePoint;
  }

  /** Unless {@code setsAll}, the current state must be that of the previous index. */
  private void setState(ModelState state, int index, boolean setsAll) {
    int quotient = index;
    for (int i = 0; i < variables.length; i++) {
      int digit = quotient % values[i].length;
      state.set(variables[i], values[i][digit]);
      if (digit > 0 && !setsAll) {
        return;
      }
      quotient /= values[i].length;
    }
  }

  private double computeLogWeight(ModelState state) {
    double sum = energy.evaluate(state) + marginalized.logIntegral(state);
    for (int i = 0; i < variables.length; i++) {
      sum += model.family(variables[i]).logBaseMeasure(state.value(variables[i]));
      int first = model.firstFeature(variables[i]);
      for (int component = 0; component < intercepts[i].length; component++) {
        sum += intercepts[i][component] * state.features()[first + component];
      }
    }
    return sum;
  }

  /** The cumulative probability of each state, and the log total weight. */
  private record CumulativeTable(
      FiniteEnumeration form, double[] referencePoint, double[] cumulative, double logTotal)
      implements ClosedForm {
    @Override
    public void draw(ModelState state, RandomGenerator random) {
      int position =
          Arrays.binarySearch(cumulative, random.nextDouble() * cumulative[cumulative.length - 1]);
      form.setState(state, position < 0 ? -position - 1 : position, true);
      form.marginalized.draw(state, random);
    }

    @Override
    public double logProbability(ModelState state) {
      double[] savedValues = form.marginalized.swapGaussians(state, referencePoint);
      double logWeight = form.computeLogWeight(state);
      form.marginalized.swapGaussians(state, savedValues);
      return logWeight - logTotal + form.marginalized.logProbability(state);
    }
  }
}
