package org.bdmrf.inference.exact;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.inference.conditional.Polynomial;
import org.bdmrf.numerics.SkylineCholesky;
import org.bdmrf.numerics.SparseSymmetric;
import org.jspecify.annotations.Nullable;

/** Variables of one block that are jointly Gaussian given the rest: exp(b · x - x Q x / 2). */
public final class GaussianSet implements ClosedForm {
  /** The maximum operation count for factoring Q once, and for factoring it at every draw. */
  private static final double FIXED_BUDGET = 1e10;

  private static final double MODERATED_BUDGET = 3e6;
  private static final double LOG_TWO_PI = Math.log(2 * Math.PI);

  private record PrecisionEntry(int row, int column, Monomial coefficient)
      implements Serializable {}

  private final int[] variables;
  private final Polynomial[] linear;
  private final double[] basePrecision;
  private final List<PrecisionEntry> squares = new ArrayList<>();
  private final List<PrecisionEntry> pairs = new ArrayList<>();
  private final double factoringCost;
  private final @Nullable SkylineCholesky fixedFactor;

  private GaussianSet(Factorization model, int[] variables) {
    this.variables = variables;
    Map<Integer, Integer> positions = new HashMap<>();
    for (int variable : variables) {
      positions.put(model.firstFeature(variable), positions.size());
    }
    linear = new Polynomial[variables.length];
    basePrecision = new double[variables.length];
    for (int row = 0; row < variables.length; row++) {
      basePrecision[row] = 1 / ((QuadraticFamily) model.family(variables[row])).variance();
      double intercept = model.model().intercepts().get(variables[row])[0];
      linear[row] =
          new Polynomial(intercept, partitionTerms(model.termsOf(variables[row]), row, positions));
    }
    SparseSymmetric precision = buildPrecision(new double[model.featureCount()]);
    factoringCost = SkylineCholesky.estimateCost(precision);
    boolean isConstant =
        Stream.concat(squares.stream(), pairs.stream())
            .allMatch(entry -> entry.coefficient().features().length == 0);
    fixedFactor = isConstant && factoringCost <= FIXED_BUDGET ? factorize(precision) : null;
  }

  /**
   * The set of some variables from {@link #findEligible}, unless its matrix is too costly to
   * factor.
   */
  public static Optional<GaussianSet> of(Factorization model, int[] variables) {
    GaussianSet set = new GaussianSet(model, variables);
    return set.fixedFactor != null || set.factoringCost <= MODERATED_BUDGET
        ? Optional.of(set)
        : Optional.empty();
  }

  /** The Gaussians of a component in which no term is more than quadratic. */
  public static int[] findEligible(Factorization model, int[] component) {
    BitSet eligible = new BitSet();
    for (int variable : component) {
      eligible.set(
          variable,
          model.family(variable) instanceof QuadraticFamily && !model.node(variable).isTilted());
    }
    IntPredicate isEligible = feature -> eligible.get(model.variableOf(feature));
    for (int variable : component) {
      for (Monomial term : model.termsOf(variable)) {
        if (term.features().length > 2 && term.selectFeatures(isEligible).length > 2) {
          eligible.clear(variable);
        }
      }
    }
    return Arrays.stream(component).filter(eligible::get).toArray();
  }

  public double estimateCost() {
    double solveCost = 2 * Math.sqrt(2 * factoringCost * variables.length);
    return 10.0 * variables.length + solveCost + (fixedFactor == null ? factoringCost + 100 : 0);
  }

  /** With Q = L Lᵀ and standard normal z, x = L⁻ᵀ (L⁻¹ b + z). */
  @Override
  public void draw(ModelState state, RandomGenerator random) {
    SkylineCholesky factor = resolveFactor(state);
    double[] x = whitenLinearTerm(factor, state);
    for (int row = 0; row < x.length; row++) {
      x[row] += random.nextGaussian();
    }
    factor.solveUpper(x);
    for (int row = 0; row < x.length; row++) {
      state.setScalar(variables[row], x[row], x[row]);
    }
  }

  @Override
  public double logProbability(ModelState state) {
    SkylineCholesky factor = resolveFactor(state);
    double[] whitened = whitenLinearTerm(factor, state);
    double[] x = state.values(variables);
    factor.multiplyUpper(x);
    double squares = 0;
    for (int row = 0; row < x.length; row++) {
      squares += (x[row] - whitened[row]) * (x[row] - whitened[row]);
    }
    return factor.logDeterminant() - (squares + x.length * LOG_TWO_PI) / 2;
  }

  public int[] variables() {
    return variables;
  }

  public boolean hasConstantPrecision() {
    return fixedFactor != null;
  }

  /** L. The precision must be constant. */
  public SkylineCholesky getFactor() {
    return Objects.requireNonNull(fixedFactor);
  }

  /** L for another order of the variables, unless too costly. The precision must be constant. */
  public Optional<SkylineCholesky> factorInOrder(int[] order) {
    Map<Integer, Integer> positions = new HashMap<>();
    Arrays.stream(order).forEach(variable -> positions.put(variable, positions.size()));
    IntUnaryOperator toPosition = row -> Objects.requireNonNull(positions.get(variables[row]));
    SparseSymmetric precision = buildPrecision(new double[0]);
    double[] diagonal = new double[order.length];
    for (int row = 0; row < diagonal.length; row++) {
      diagonal[toPosition.applyAsInt(row)] = precision.diagonal()[row];
    }
    SparseSymmetric permuted =
        new SparseSymmetric(
            diagonal,
            Arrays.stream(precision.rows()).map(toPosition).toArray(),
            Arrays.stream(precision.columns()).map(toPosition).toArray(),
            precision.entries());
    return SkylineCholesky.estimateCost(permuted) <= FIXED_BUDGET
        ? SkylineCholesky.of(permuted)
        : Optional.empty();
  }

  /** The mean given the other variables, Q⁻¹ b. */
  double[] computeMean(ModelState state) {
    SkylineCholesky factor = resolveFactor(state);
    double[] x = whitenLinearTerm(factor, state);
    factor.solveUpper(x);
    return x;
  }

  /** Adds a variable's quadratic terms to Q, and returns its linear terms, which belong to b. */
  private List<Monomial> partitionTerms(
      List<Monomial> terms, int row, Map<Integer, Integer> positions) {
    List<Monomial> firstOrder = new ArrayList<>();
    for (Monomial term : terms) {
      int[] ownFeatures = term.selectFeatures(positions::containsKey);
      Monomial coefficient = term.withoutFeatures(positions::containsKey);
      int last = Objects.requireNonNull(positions.get(ownFeatures[ownFeatures.length - 1]));
      if (ownFeatures.length == 1) {
        firstOrder.add(coefficient);
      } else if (last == row) {
        int column = Objects.requireNonNull(positions.get(ownFeatures[0]));
        (column == row ? squares : pairs).add(new PrecisionEntry(row, column, coefficient));
      }
    }
    return firstOrder;
  }

  /** L⁻¹ b. */
  private double[] whitenLinearTerm(SkylineCholesky factor, ModelState state) {
    double[] b = new double[variables.length];
    for (int row = 0; row < b.length; row++) {
      b[row] = linear[row].evaluate(state.features());
    }
    factor.solveLower(b);
    return b;
  }

  private SkylineCholesky resolveFactor(ModelState state) {
    return fixedFactor != null ? fixedFactor : factorize(buildPrecision(state.features()));
  }

  private SparseSymmetric buildPrecision(double[] features) {
    double[] diagonal = basePrecision.clone();
    for (PrecisionEntry square : squares) {
      diagonal[square.row()] -= 2 * square.coefficient().evaluate(features);
    }
    int[] rows = new int[pairs.size()];
    int[] columns = new int[rows.length];
    double[] entries = new double[rows.length];
    for (int i = 0; i < rows.length; i++) {
      rows[i] = pairs.get(i).row();
      columns[i] = pairs.get(i).column();
      entries[i] = -pairs.get(i).coefficient().evaluate(features);
    }
    return new SparseSymmetric(diagonal, rows, columns, entries);
  }

  private static SkylineCholesky factorize(SparseSymmetric precision) {
    return SkylineCholesky.of(precision)
        .orElseThrow(() ->
            new InputException(
                "A precision matrix is singular, or nearly. Weaken the Gaussians' weights."));
  }
}
