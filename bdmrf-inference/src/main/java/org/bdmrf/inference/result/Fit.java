package org.bdmrf.inference.result;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.model.Model;
import org.bdmrf.selection.SelectionSummary;

/**
 * An estimated network, and the joint distribution that was built from it.
 *
 * @param model normalizes and has the data's means; its weights may be smaller than the estimate's
 * @param factors those of every block, in the order of the blocks
 * @param diagnostics those of the estimate, followed by those of the model
 * @param totalEffects of the variables in parent blocks of at most three
 * @param hazardRatios of the parents of censored outcomes
 * @param transientEdges for each child that has a pointer, its targets and then nil
 */
public record Fit(
    NetworkEstimate estimate,
    Model model,
    List<HiddenFactor> factors,
    List<Diagnostic> diagnostics,
    PersonDifferences personDifferences,
    List<TotalEffect> totalEffects,
    List<HazardRatio> hazardRatios,
    List<TransientEdge> transientEdges)
    implements Serializable {
  public Fit {
    factors = List.copyOf(factors);
    diagnostics = List.copyOf(diagnostics);
  }

  /** A fit whose diagnostics are the estimate's, followed by the given ones. */
  public static Fit of(NetworkEstimate estimate, Model model, List<Diagnostic> modelDiagnostics) {
    return new Fit(
        estimate,
        model,
        List.of(),
        Stream.concat(estimate.diagnostics().stream(), modelDiagnostics.stream()).toList(),
        PersonDifferences.NONE,
        List.of(),
        List.of(),
        List.of());
  }

  /** The estimate's edges, strongest first. */
  public List<Edge> edges() {
    return estimate.edges();
  }

  /** How the estimate's graph was selected. */
  public SelectionSummary selection() {
    return estimate.selection();
  }

  /** Whether an edge lacks the evidence of the selected ones, as when a term brought it in. */
  public boolean isUntested(Edge edge) {
    return !selection().evidence().isEmpty()
        && Double.isNaN(edge.evidence())
        && transientEdges().stream()
            .noneMatch(
                other -> other.target().equals(edge.from()) && other.child().equals(edge.to()));
  }

  /** The same fit, with more entries in its model's provenance. */
  public Fit withProvenance(Map<String, String> entries) {
    return withModel(model.withProvenance(entries));
  }

  public Fit withModel(Model model) {
    return copyWith(copy -> copy.model = model);
  }

  public Fit withPersonDifferences(PersonDifferences differences) {
    return copyWith(copy -> copy.personDifferences = differences);
  }

  public Fit withTotalEffects(List<TotalEffect> effects) {
    return copyWith(copy -> copy.totalEffects = effects);
  }

  public Fit withHazardRatios(List<HazardRatio> ratios) {
    return copyWith(copy -> copy.hazardRatios = ratios);
  }

  public Fit withTransientEdges(List<TransientEdge> edges) {
    return copyWith(copy -> copy.transientEdges = edges);
  }

  public Fit withDiagnostic(Diagnostic diagnostic) {
    return copyWith(copy -> copy.diagnostics.add(diagnostic));
  }

  public Fit withFactors(List<HiddenFactor> factors) {
    return copyWith(copy -> copy.factors = factors);
  }

  private Fit copyWith(Consumer<Copy> change) {
    Copy copy = new Copy();
    change.accept(copy);
    return new Fit(
        estimate,
        copy.model,
        copy.factors,
        copy.diagnostics,
        copy.personDifferences,
        copy.totalEffects,
        copy.hazardRatios,
        copy.transientEdges);
  }

  /** This fit's replaceable components, as mutable fields. */
  private final class Copy {
    Model model = model();
    List<HiddenFactor> factors = factors();
    final List<Diagnostic> diagnostics = new ArrayList<>(diagnostics());
    PersonDifferences personDifferences = personDifferences();
    List<TotalEffect> totalEffects = totalEffects();
    List<HazardRatio> hazardRatios = hazardRatios();
    List<TransientEdge> transientEdges = transientEdges();
  }
}
