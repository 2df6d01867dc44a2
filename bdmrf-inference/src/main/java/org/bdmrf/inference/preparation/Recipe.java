package org.bdmrf.inference.preparation;

import java.math.RoundingMode;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.specification.DescribedTable;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.numerics.RoundNumbers;

/**
 * All that a preparation estimated from its samples. A model knows only prepared values, so it can
 * predict only for samples that are prepared by the same recipe.
 *
 * @param scales one for each table of sequencing counts
 */
public record Recipe(List<CountScale> scales) {
  /** That of a table that was only joined, or whose preparation is unknown. */
  public static final Recipe NONE = new Recipe(List.of());

  public Recipe {
    scales = List.copyOf(scales);
  }

  /**
   * Declares that this recipe prepared a table, so that any model fitted to it saves the recipe.
   */
  public DescribedTable attachTo(DescribedTable described) {
    Dataset data = described.dataset();
    BlockGraph graph = data.graph();
    double maxValue =
        selectScales(graph).stream()
            .flatMap(scale -> scale.genes().stream().map(gene -> scale.resolveName(gene, graph)))
            .flatMap(name -> described.table().findColumn(name).stream())
            .filter(NumberColumn.class::isInstance)
            .flatMapToDouble(column -> Arrays.stream(((NumberColumn) column).values()))
            .filter(Double::isFinite)
            .map(value -> Math.max(1, value))
            .max()
            .stream()
            // Rounded up, since the exact maximum is one sample's value.
            .map(value ->
                RoundNumbers.round(value, RoundNumbers.floorStep(value / 4), RoundingMode.CEILING))
            .findAny()
            .orElse(Double.POSITIVE_INFINITY);
    return described.withDataset(data.withSteps(prependStep(data.steps(), graph, maxValue)));
  }

  /**
   * Saves this recipe in the model of a fit whose table it was not {@linkplain #attachTo attached
   * to}.
   */
  public Fit stamp(Fit fit) {
    Model model = fit.model();
    return fit.withModel(
        model.withSteps(prependStep(model.steps(), model.graph(), Double.POSITIVE_INFINITY)));
  }

  /**
   * Rejects a table of this recipe for a model that was fitted under another.
   *
   * @param source the table's name in messages
   * @return a message for the user, if only one of the two has a recipe
   */
  public Optional<String> requireSameAs(Model model, String source) {
    Stream.Builder<Diagnostic> diagnostics = Stream.builder();
    if (findPendingSteps(model, source, diagnostics).stream()
        .anyMatch(RecipeStep.class::isInstance)) {
      diagnostics.add(RecipeStep.reportMissingRecipe(source));
    }
    return diagnostics.build().findFirst().map(Diagnostic::toString);
  }

  /**
   * The model's steps that a table of this recipe has not been through.
   *
   * @throws InputException if the model was fitted under another recipe
   */
  public List<DataStep> findPendingSteps(
      Model model, String source, Consumer<Diagnostic> diagnostics) {
    List<CountScale> used = selectScales(model.graph());
    if (used.isEmpty()) {
      return model.steps();
    }
    Optional<RecipeStep> fitted = model.findStep(RecipeStep.class);
    if (fitted.isEmpty()) {
      diagnostics.accept(
          Diagnostic.of(
              Diagnostic.Kind.RECIPE_UNVERIFIED,
              "%s holds prepared counts, and the model was fitted to a table with no recipe."
                  + " Predictions hold only if both have one scale. %s",
              source,
              RecipeStep.REMEDY));
    } else if (!fitted.get().fingerprint().equals(CountScale.computeFingerprint(used))) {
      throw new InputException(
          "%s was prepared apart from the table that the model was fitted to, so its counts have"
              + " another scale. %s",
          source, RecipeStep.REMEDY);
    }
    return model.steps().stream().filter(step -> !(step instanceof RecipeStep)).toList();
  }

  /** Counts are prepared before any other step, and once. */
  private List<DataStep> prependStep(List<DataStep> steps, BlockGraph graph, double maxValue) {
    List<CountScale> used = selectScales(graph);
    return used.isEmpty() || steps.stream().anyMatch(RecipeStep.class::isInstance)
        ? steps
        : Stream.concat(Stream.of(RecipeStep.of(used, maxValue)), steps.stream()).toList();
  }

  /** The scales that have a gene in the graph. */
  private List<CountScale> selectScales(BlockGraph graph) {
    return scales.stream()
        .filter(scale ->
            scale.genes().stream().anyMatch(gene -> graph.contains(scale.resolveName(gene, graph))))
        .toList();
  }
}
