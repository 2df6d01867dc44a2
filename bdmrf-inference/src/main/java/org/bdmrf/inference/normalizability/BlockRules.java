package org.bdmrf.inference.normalizability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.Signs;
import org.bdmrf.family.Tails;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.numerics.MinimumEigenvalue;
import org.bdmrf.numerics.SparseSymmetric;

/**
 * The rules for products of a block's unbounded variables. Terms are grouped by that product, their
 * core; the rest of each term is a coefficient, which must obey the rule over its whole range.
 */
final class BlockRules {
  private final Factorization model;
  private final int block;
  private final Violations violations;
  private final double[] scratch;
  private final Map<List<Integer>, List<Monomial>> coefficients = new LinkedHashMap<>();
  private final List<List<Integer>> higherCores = new ArrayList<>();
  private final Set<Integer> unboundedFunctions = new TreeSet<>();

  BlockRules(Factorization model, int block, Violations violations, double[] scratch) {
    this.model = model;
    this.block = block;
    this.violations = violations;
    this.scratch = scratch;
  }

  void apply() {
    List<Precision.Entry> quadratic = new ArrayList<>();
    for (Monomial term : model.termsOfBlock(block)) {
      classifyTerm(term, quadratic);
    }
    for (int variable : unboundedFunctions) {
      violations.add(
          false,
          "An unbounded function of '%s' acts within its own block. Use a bounded one, such as"
              + " tanh, or move the variable to an earlier block.",
          model.name(variable));
    }
    coefficients.keySet().stream().filter(core -> core.size() > 2).forEach(higherCores::add);
    for (Map.Entry<List<Integer>, List<Monomial>> group : coefficients.entrySet()) {
      int[] core = group.getKey().stream().mapToInt(Integer::intValue).toArray();
      PolynomialRange coefficientRange = PolynomialRange.of(model, group.getValue(), scratch);
      boolean exact =
          coefficientRange.exact() && !moderatesItself(variablesOf(core), group.getValue());
      if (core.length == 2) {
        checkPair(core, coefficientRange.range(), exact);
      } else {
        checkProduct(core, coefficientRange.range(), exact);
      }
    }
    for (Precision precision : Precision.split(model.graph(), quadratic)) {
      checkPrecision(precision);
    }
  }

  private void classifyTerm(Monomial term, List<Precision.Entry> quadratic) {
    for (int feature : term.features()) {
      if (isOwn(feature) && model.feature(feature).function() != null && !isBounded(feature)) {
        unboundedFunctions.add(model.variableOf(feature));
      }
    }
    int[] core = term.selectFeatures(this::isInCore);
    if (core.length < 2) {
      return;
    }
    Monomial coefficient = term.withoutFeatures(this::isInCore);
    Tails first = getTails(core[0]);
    Tails second = getTails(core[1]);
    if (core.length == 2 && first.isQuadratic() && second.isQuadratic()) {
      quadratic.add(
          new Precision.Entry(model.variableOf(core[0]), model.variableOf(core[1]), coefficient));
    }
    if (core.length > 2 || Signs.undirected(first, second) != Signs.ANY) {
      List<Integer> key = Arrays.stream(core).boxed().toList();
      coefficients.computeIfAbsent(key, _ -> new ArrayList<>()).add(coefficient);
    }
  }

  /** Proposition 2, sharpened to each sign. */
  private void checkPair(int[] core, Range weight, boolean exact) {
    int[] pair = variablesOf(core);
    Family first = model.family(pair[0]);
    Family second = model.family(pair[1]);
    Signs signs = Signs.undirected(getTails(core[0]), getTails(core[1]));
    if (!signs.allows(weight.low()) || !signs.allows(weight.high())) {
      violations.add(
          exact && isPairwise(),
          "'%s' (%s) and '%s' (%s) are both unbounded and in one block, so their weight must be %s,"
              + " but it %s %.4g. Put them in different blocks, or give one a bounded family.",
          model.name(pair[0]),
          first.name(),
          model.name(pair[1]),
          second.name(),
          switch (signs) {
            case NEGATIVE -> "at most 0";
            case POSITIVE -> "at least 0";
            default -> "0";
          },
          weight.low() == weight.high() ? "is" : "reaches",
          signs.allows(weight.high()) ? weight.low() : weight.high());
    }
  }

  /** A product of three or more outgrows every base measure, so it must never be positive. */
  private void checkProduct(int[] core, Range weight, boolean exact) {
    if (PolynomialRange.boundMonomial(model, new Monomial(core, 1)).times(weight).high() <= 0) {
      return;
    }
    Range asymptoticSign = weight;
    for (int feature : core) {
      Range range = ModeratorDomain.rangeOf(model, feature);
      asymptoticSign =
          asymptoticSign.times(
              new Range(
                  Double.isInfinite(range.low()) ? -1 : 0,
                  Double.isInfinite(range.high()) ? 1 : 0));
    }
    boolean unopposed =
        higherCores.size() == 1
            || higherCores.stream()
                .allMatch(other -> other.size() == 3 && Set.copyOf(other).size() == 3);
    violations.add(
        exact && unopposed && unboundedFunctions.isEmpty() && asymptoticSign.high() > 0,
        "The product of the unbounded variables %s, all in one block, can grow faster than their"
            + " families fall. Let one act through a bounded function, such as tanh.",
        model.formatNames(variablesOf(core)));
  }

  /** Definiteness is a convex condition, so the corners of the moderators' range decide it. */
  private void checkPrecision(Precision precision) {
    List<Monomial> weights =
        precision.entries().stream().map(Precision.Entry::coefficient).toList();
    ModeratorDomain moderators = new ModeratorDomain(model, weights);
    int[] variables = precision.variables();
    int[] moderatorVariables = moderators.variables();
    if (moderatorVariables.length > 0 && precision.isProvablyDefinite(model, scratch)) {
      return;
    }
    Verdict.Answer[] worst = {Verdict.Answer.UNDECIDED};
    Predicate<double[]> isDefinite =
        corner -> {
          worst[0] = Precision.isDefinite(precision.evaluate(corner));
          return worst[0] == Verdict.Answer.YES;
        };
    if (moderators.isSearchable() && moderators.holdsEverywhere(scratch, isDefinite)) {
      return;
    }
    boolean squares =
        precision.entries().stream().anyMatch(entry -> entry.first() == entry.second());
    boolean certain =
        worst[0] == Verdict.Answer.NO
            && isPairwise()
            && moderators.areCornersAttained()
            && (moderators.isBounded() || !squares || variables.length == 1)
            && !moderatesItself(variables, weights)
            && Arrays.stream(variables).allMatch(v -> model.family(v) instanceof QuadraticFamily);
    violations.add(
        certain,
        "The weights among %s are too strong for their variances: their precision matrix %s"
            + " positive definite%s. %s",
        model.formatNames(variables),
        certain ? "is not" : "cannot be shown to be",
        moderatorVariables.length == 0
            ? ""
            : " for all values of " + model.formatNames(moderatorVariables),
        suggestRemedy(precision, moderators));
  }

  private String suggestRemedy(Precision precision, ModeratorDomain moderators) {
    if (!moderators.isBounded()) {
      return "Let an unbounded moderator act through a bounded function, such as tanh.";
    }
    SparseSymmetric matrix = precision.evaluate(scratch);
    if (moderators.variables().length > 0
        || !Arrays.stream(matrix.diagonal()).allMatch(entry -> entry > 0)) {
      return "Weaken the weights.";
    }
    double maxFactor = 1 / (1 - MinimumEigenvalue.of(matrix).estimate());
    return String.format(
        Locale.ROOT, "Scale the weights to less than %.4g of their size.", maxFactor);
  }

  /** Whether no term of higher order could make up for a pair that grows. */
  private boolean isPairwise() {
    return higherCores.isEmpty() && unboundedFunctions.isEmpty();
  }

  private boolean moderatesItself(int[] variables, List<Monomial> weights) {
    BitSet own = ConnectedComponents.toBitSet(variables);
    return weights.stream()
        .anyMatch(weight -> weight.selectFeatures(f -> own.get(model.variableOf(f))).length > 0);
  }

  private Tails getTails(int feature) {
    return model.family(model.variableOf(feature)).tails(model.feature(feature).component());
  }

  private int[] variablesOf(int[] features) {
    return Arrays.stream(features).map(model::variableOf).toArray();
  }

  private boolean isInCore(int feature) {
    return isOwn(feature) && model.feature(feature).function() == null && !isBounded(feature);
  }

  private boolean isOwn(int feature) {
    return model.graph().blockOf(model.variableOf(feature)) == block;
  }

  private boolean isBounded(int feature) {
    return ModeratorDomain.rangeOf(model, feature).isBounded();
  }
}
