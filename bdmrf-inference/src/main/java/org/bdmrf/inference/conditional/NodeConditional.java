package org.bdmrf.inference.conditional;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntPredicate;
import java.util.random.RandomGenerator;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.model.Variable;
import org.bdmrf.numerics.LogWeights;
import org.jspecify.annotations.Nullable;

/**
 * A variable's distribution given the rest of its block and its parents: Yang's equation 9. Its log
 * density is eta · T + square × T² + tilt + log h. The square comes from terms that list a Gaussian
 * twice, and the tilt from terms of its own block that hold a function of it, or from its
 * {@linkplain #pointer pointer}.
 */
public final class NodeConditional implements Serializable {
  /**
   * Up to this many values, a tilted variable is drawn exactly at about a Metropolis step's cost.
   */
  private static final int MAX_ENUMERATED_VALUES = 16;

  /** Bounds the memory where rows share no grid. */
  private static final int MAX_CACHED_GRIDS = 64;

  private static final int DENSITY_POINT_COUNT = 480;

  private final int variable;
  private final Variable definition;
  private final Family family;
  private final Polynomial[] eta;
  private final @Nullable ScalarFamily plainScalar;
  private final @Nullable BernoulliSampler bernoulli;
  private final @Nullable Polynomial square;
  private final @Nullable Tilt tilt;
  private final @Nullable ValueGrid enumeration;
  private final List<ValueGrid> grids;
  private final @Nullable PointerMixture pointer;
  private final int[] inputs;

  NodeConditional(
      Factorization model,
      int variable,
      double[] intercept,
      List<Monomial> terms,
      @Nullable ResolvedPointer resolvedPointer) {
    this.variable = variable;
    definition = model.graph().variable(variable);
    family = model.family(variable);
    List<List<Monomial>> linear = new ArrayList<>();
    for (int component = 0; component < family.dimension(); component++) {
      linear.add(new ArrayList<>());
    }
    List<Monomial> squares = new ArrayList<>();
    List<Monomial> tilts = new ArrayList<>();
    IntPredicate isOwn = feature -> model.variableOf(feature) == variable;
    for (Monomial term : terms) {
      int[] ownFeatures = term.selectFeatures(isOwn);
      Feature last = model.feature(ownFeatures[ownFeatures.length - 1]);
      if (last.function() != null) {
        tilts.add(term);
      } else {
        (ownFeatures.length == 2 ? squares : linear.get(last.component()))
            .add(term.withoutFeatures(isOwn));
      }
    }
    pointer = resolvedPointer == null ? null : new PointerMixture(model, variable, resolvedPointer);
    eta = new Polynomial[intercept.length];
    for (int component = 0; component < eta.length; component++) {
      eta[component] = new Polynomial(intercept[component], linear.get(component));
    }
    square = squares.isEmpty() ? null : new Polynomial(0, squares);
    tilt = tilts.isEmpty() ? null : new Tilt(model, variable, tilts);
    double[] values = tilt == null ? new double[0] : SupportValues.enumerate(family);
    enumeration =
        values.length > 0 && values.length <= MAX_ENUMERATED_VALUES
            ? ValueGrid.of(definition, family, tilt, values)
            : null;
    grids = tilt == null ? List.of() : new CopyOnWriteArrayList<>();
    plainScalar =
        square == null && tilt == null && pointer == null && family instanceof ScalarFamily scalar
            ? scalar
            : null;
    bernoulli =
        plainScalar != null && family.levels().size() == 2
            ? new BernoulliSampler(plainScalar)
            : null;
    inputs = findInputs(model, variable, terms, resolvedPointer);
  }

  public int variable() {
    return variable;
  }

  /** The other variables that it depends on, in ascending order. */
  public int[] inputs() {
    return inputs;
  }

  /** Whether it is the variable's own family at {@link #eta}, with no square and no tilt. */
  public boolean isPlain() {
    return square == null && !isTilted();
  }

  /** Whether other variables moderate its variance. */
  public boolean hasSquare() {
    return square != null;
  }

  public boolean isTilted() {
    return tilt != null || pointer != null;
  }

  /** Whether {@link #update} draws independently of the current value, with an exact density. */
  public boolean hasClosedForm() {
    return tilt == null;
  }

  /** The mixture over its pointer's targets, if it has one. {@link #eta} leaves the targets out. */
  public @Nullable PointerMixture pointer() {
    return pointer;
  }

  public Polynomial eta(int component) {
    return eta[component];
  }

  public double[] evaluateEta(ModelState state) {
    double[] values = new double[eta.length];
    for (int component = 0; component < values.length; component++) {
      values[component] = eta[component].evaluate(state.features());
    }
    return values;
  }

  /** The variable's family, with any square absorbed into its variance. */
  public Family resolveFamily(ModelState state) {
    if (square != null && family instanceof QuadraticFamily quadratic) {
      return quadratic.withVariance(
          1 / (1 / quadratic.variance() - 2 * square.evaluate(state.features())));
    }
    return family;
  }

  /**
   * Resamples the variable. Under a tilt, a Gaussian takes a slice step, which also moves where the
   * tilt holds the value far out in a tail, and a variable of many values takes a Metropolis step.
   */
  public void update(ModelState state, RandomGenerator random) {
    if (bernoulli != null) {
      int level = bernoulli.drawLevel(eta[0].evaluate(state.features()), random);
      state.setScalar(
          variable, level, bernoulli.lowStatistic() + bernoulli.statisticRange() * level);
      return;
    }
    if (plainScalar != null) {
      state.set(variable, plainScalar.sample(eta[0].evaluate(state.features()), random));
      return;
    }
    if (pointer != null) {
      state.set(variable, pointer.drawValue(state, random));
    } else if (tilt == null) {
      state.set(variable, resolveFamily(state).sample(evaluateEta(state), random));
    } else if (enumeration != null) {
      double[] logWeights = computeLogWeights(state, enumeration);
      state.set(
          variable, enumeration.values()[LogWeights.draw(logWeights, logWeights.length, random)]);
    } else if (resolveFamily(state) instanceof QuadraticFamily gaussian) {
      double mean = gaussian.mean(eta[0].evaluate(state.features()));
      tilt.updateBySlice(state, mean, gaussian.variance(), random);
    } else {
      double previousValue = state.value(variable);
      double previousTilt = evaluateTilt(state);
      state.set(variable, family.sample(evaluateEta(state), random));
      if (random.nextExponential() < previousTilt - evaluateTilt(state)) {
        state.set(variable, previousValue);
      }
    }
  }

  /** The log density of the variable's current value, up to a term that does not depend on it. */
  public double logWeight(ModelState state) {
    return resolveFamily(state).logBaseMeasure(state.value(variable))
        + evaluateLinearTerms(state)
        + evaluateTilt(state);
  }

  /** The log density, or log probability, of the variable's current value. */
  public double logProbability(ModelState state) {
    if (pointer != null) {
      return pointer.logProbability(state);
    }
    if (family instanceof CensoredFamily censored) {
      return censored.computeLogLikelihood(
          state.value(variable), eta[0].evaluate(state.features()));
    }
    double logPartition = Moments.at(resolveFamily(state), evaluateEta(state)).logPartition()[0];
    return logWeight(state) - logPartition - (tilt == null ? 0 : computeLogMeanTilt(state));
  }

  /** The distribution on {@link #findGrid}'s values. */
  public TabulatedDistribution tabulate(ModelState state, int pointCount) {
    ValueGrid grid = findGrid(state, pointCount);
    double[] weights = computeLogWeights(state, grid);
    LogWeights.normalize(weights);
    return new TabulatedDistribution(grid.values(), weights);
  }

  /** A grid of the given values, for all states that {@linkplain #resolveFamily resolve} alike. */
  public ValueGrid createGrid(ModelState state, double[] values) {
    return ValueGrid.of(definition, resolveFamily(state), tilt, values);
  }

  /** The {@link #logWeight} at each of a grid's values. */
  public double[] computeLogWeights(ModelState state, ValueGrid grid) {
    return tilt == null
        ? grid.computeLogWeights(evaluateEta(state))
        : grid.computeLogWeights(evaluateEta(state), tilt.evaluateCoefficients(state));
  }

  /** What the tilt adds to the family's log-partition. */
  private double computeLogMeanTilt(ModelState state) {
    ValueGrid grid = findGrid(state, DENSITY_POINT_COUNT);
    return LogWeights.normalize(computeLogWeights(state, grid))
        - LogWeights.normalize(grid.computeLogWeights(evaluateEta(state)));
  }

  /**
   * The values that hold nearly all the probability in a state.
   *
   * @param pointCount for a continuous variable, spread over 24 standard deviations
   */
  public ValueGrid findGrid(ModelState state, int pointCount) {
    if (enumeration != null) {
      return enumeration;
    }
    double[] values =
        SupportValues.createGrid(resolveFamily(state), evaluateEta(state), pointCount);
    for (ValueGrid cached : grids) {
      if (Arrays.equals(cached.values(), values)) {
        return cached;
      }
    }
    ValueGrid grid = createGrid(state, values);
    if (tilt != null && square == null && grids.size() < MAX_CACHED_GRIDS) {
      grids.add(grid);
    }
    return grid;
  }

  private double evaluateLinearTerms(ModelState state) {
    double sum = 0;
    for (int component = 0; component < eta.length; component++) {
      double statistic = family.statistic(state.value(variable), component);
      sum += statistic == 0 ? 0 : statistic * eta[component].evaluate(state.features());
    }
    return sum;
  }

  private double evaluateTilt(ModelState state) {
    if (pointer != null) {
      return pointer.computeLogPotential(state);
    }
    return tilt == null ? 0 : tilt.evaluate(tilt.evaluateCoefficients(state), state);
  }

  private static int[] findInputs(
      Factorization model, int variable, List<Monomial> terms, @Nullable ResolvedPointer pointer) {
    List<Monomial> monomials = new ArrayList<>(terms);
    if (pointer != null) {
      monomials.addAll(pointer.listMonomials());
    }
    BitSet found = new BitSet();
    for (Monomial term : monomials) {
      for (int feature : term.features()) {
        found.set(model.variableOf(feature));
      }
    }
    found.clear(variable);
    return found.stream().toArray();
  }
}
