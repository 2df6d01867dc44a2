package org.bdmrf.inference.normalizability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.family.Family;
import org.bdmrf.family.Tail;
import org.bdmrf.family.Tails;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.inference.conditional.NodeConditional;
import org.bdmrf.inference.conditional.ResolvedPointer;
import org.bdmrf.model.Model;

/**
 * Decides whether a model normalizes. It does if every block does for all values of its parents
 * (Yang's Theorems 4 and 7), and a block's bounded variables act on the rest as parents do
 * (Proposition 1).
 */
public final class Normalizability {
  private Normalizability() {}

  public static Verdict of(Model model) {
    return of(new Factorization(model));
  }

  public static Verdict of(Factorization model) {
    Violations violations = new Violations();
    double[] scratch = new double[model.featureCount()];
    for (int block = 0; block < model.graph().blocks().size(); block++) {
      new BlockRules(model, block, violations, scratch).apply();
    }
    for (int variable = 0; variable < model.size(); variable++) {
      for (int component = 0; component < model.family(variable).dimension(); component++) {
        if (model.family(variable).tails(component).limitsEta()) {
          int feature = model.firstFeature(variable) + component;
          for (PolynomialRange range : listEtaRanges(model, feature, scratch)) {
            checkLinearTails(model, feature, range, violations);
          }
        }
      }
    }
    return violations.toVerdict();
  }

  /** A range that holds a component of a variable's eta, whatever the other variables do. */
  public static Range boundEta(Factorization model, int variable, int component) {
    return computeEtaRange(
            model, model.firstFeature(variable) + component, new double[model.featureCount()])
        .range();
  }

  /** The range of a feature's eta or, under a pointer, of each target's eta and reference eta. */
  private static List<PolynomialRange> listEtaRanges(
      Factorization model, int feature, double[] scratch) {
    ResolvedPointer pointer = model.findPointer(model.variableOf(feature)).orElse(null);
    if (pointer == null) {
      return List.of(computeEtaRange(model, feature, scratch));
    }
    int component = model.feature(feature).component();
    return IntStream.range(0, pointer.targetTerms().size())
        .boxed()
        .flatMap(target ->
            Stream.of(
                pointer.listEtaSummands(model, target, component),
                pointer.listReferenceSummands(model, target, component)))
        .map(eta -> PolynomialRange.of(model, eta, scratch))
        .distinct()
        .toList();
  }

  private static PolynomialRange computeEtaRange(
      Factorization model, int feature, double[] scratch) {
    int variable = model.variableOf(feature);
    double intercept = model.model().intercepts().get(variable)[model.feature(feature).component()];
    List<Monomial> eta = new ArrayList<>(List.of(new Monomial(new int[0], intercept)));
    for (Monomial term : model.termsOf(variable)) {
      if (Arrays.binarySearch(term.features(), feature) >= 0) {
        eta.add(term.withoutFeatures(other -> other == feature));
      }
    }
    return PolynomialRange.of(model, eta, scratch);
  }

  /** The natural parameter must stay inside its limits, whatever the other variables do. */
  private static void checkLinearTails(
      Factorization model, int feature, PolynomialRange etaRange, Violations violations) {
    int variable = model.variableOf(feature);

    Family family = model.family(variable);
    Tails tails = family.tails(model.feature(feature).component());
    boolean tooHigh =
        tails.upper() instanceof Tail.Linear && !(etaRange.range().high() < tails.highestEta());
    boolean tooLow =
        tails.lower() instanceof Tail.Linear && !(etaRange.range().low() > tails.lowestEta());
    if (tooHigh || tooLow) {
      NodeConditional node = model.node(variable);
      double extreme = tooHigh ? etaRange.range().high() : etaRange.range().low();
      violations.add(
          etaRange.exact() && node.hasClosedForm(),
          "The natural parameter of '%s' (%s) must stay %s %s, but %s it %s. %s",
          model.name(variable),
          family.name(),
          tooHigh ? "below" : "above",
          NumberColumn.format(tooHigh ? tails.highestEta() : tails.lowestEta()),
          node.inputs().length == 0
              ? "with its intercept"
              : "through " + model.formatNames(node.inputs()),
          Double.isFinite(extreme)
              ? String.format(Locale.ROOT, "reaches %.4g", extreme)
              : "has no bound",
          Double.isFinite(extreme)
              ? "Move its intercept, or weaken its weights."
              : "Let an unbounded variable act through a bounded function, such as tanh.");
    }
  }
}
