package org.bdmrf.inference.preparation;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.DataStep;

/**
 * The preparation of the counts that a model was fitted to. A replay prepares raw counts, and
 * leaves prepared ones unchanged.
 *
 * @param fingerprint identifies the recipe
 * @param scales the recipe's scales whose genes the model uses; empty in a model of format version
 *     1, which saved only the fingerprint
 * @param maxValue a round upper bound on the prepared counts of those scales' genes; infinite if
 *     unknown
 */
public record RecipeStep(String fingerprint, List<CountScale> scales, double maxValue)
    implements DataStep {

  static final Message REMEDY =
      Message.of(
          "Prepare new samples with %s, and the .recipe.json beside the table that was fitted.",
          Setting.RECIPE);

  /**
   * Prepared samples have a common depth, so most of a cohort cannot exceed this multiple of the
   * largest value in another.
   */
  private static final double MAX_VALUE_FACTOR = 2;

  public RecipeStep {
    scales = List.copyOf(scales);
  }

  public static RecipeStep of(List<CountScale> scales, double maxValue) {
    return new RecipeStep(CountScale.computeFingerprint(scales), scales, maxValue);
  }

  /** A step that can verify a table's recipe, but cannot prepare counts. */
  public static RecipeStep ofFingerprint(String fingerprint) {
    return new RecipeStep(fingerprint, List.of(), Double.POSITIVE_INFINITY);
  }

  @Override
  public Table replay(Table table, BlockGraph graph, Consumer<Diagnostic> diagnostics) {
    boolean verified = !scales.isEmpty();
    for (CountScale scale : scales) {
      Map<String, Column> counts = findCounts(scale, table, graph);
      if (isRaw(scale, counts, table.rowCount())) {
        table = prepare(scale, counts, table, graph, diagnostics);
      } else {
        verified = false;
      }
    }
    if (!verified) {
      diagnostics.accept(reportMissingRecipe(table.source()));
    }
    return table;
  }

  static Diagnostic reportMissingRecipe(String source) {
    return Diagnostic.of(
        Diagnostic.Kind.RECIPE_UNVERIFIED,
        "The model was fitted to prepared counts, and %s has no recipe for them. Predictions hold"
            + " only if both have one scale. %s",
        source,
        REMEDY);
  }

  /**
   * The columns of the reference genes, by gene. Their names may omit the scale's prefix, unless
   * another scale has the same genes.
   */
  private Map<String, Column> findCounts(CountScale scale, Table table, BlockGraph graph) {
    Set<String> keptGenes = Set.copyOf(scale.genes());
    boolean ambiguous =
        scales.stream().filter(other -> !Collections.disjoint(keptGenes, other.reference())).count()
            > 1;
    boolean prefixRequired =
        scale.prefixesAll()
            && (ambiguous
                || keptGenes.stream()
                    .anyMatch(gene -> table.findColumn(scale.addPrefix(gene)).isPresent()));
    Map<String, Column> counts = new LinkedHashMap<>();
    for (String gene : scale.reference()) {
      boolean namesOtherVariable =
          graph.contains(gene)
              && !(keptGenes.contains(gene) && scale.resolveName(gene, graph).equals(gene));
      table
          .findColumn(scale.addPrefix(gene))
          .or(() -> table.findColumn(gene).filter(_ -> !prefixRequired && !namesOtherVariable))
          .ifPresent(column -> counts.put(gene, column));
    }
    return counts;
  }

  /**
   * Counts are raw if they have most of the columns that no prepared table has (dropped genes, or
   * genes without their prefix), or if most rows are beyond the range of prepared values.
   */
  private boolean isRaw(CountScale scale, Map<String, Column> counts, int rowCount) {
    boolean lacksPrefix =
        scale.prefixesAll()
            && counts.entrySet().stream()
                .allMatch(entry -> entry.getValue().name().equals(entry.getKey()));
    int preparedGeneCount = lacksPrefix ? 0 : scale.genes().size();
    if (2 * counts.size() > scale.reference().size() + preparedGeneCount) {
      return true;
    }
    List<Column> fitted =
        scale.genes().stream().filter(counts::containsKey).map(counts::get).toList();
    return 2 * IntStream.range(0, rowCount).filter(row -> exceedsRange(fitted, row)).count()
        > rowCount;
  }

  private boolean exceedsRange(List<Column> genes, int row) {
    return genes.stream()
        .anyMatch(gene ->
            gene instanceof NumberColumn numbers
                && numbers.getValue(row) > MAX_VALUE_FACTOR * maxValue);
  }

  private static Table prepare(
      CountScale scale,
      Map<String, Column> counts,
      Table table,
      BlockGraph graph,
      Consumer<Diagnostic> diagnostics) {
    List<Column> genes = new ArrayList<>();
    counts.forEach((gene, column) -> genes.add(column.withName(gene)));
    scale.requireReferenceGenes(new Table(table.source(), genes));

    Set<String> rawNames = counts.values().stream().map(Column::name).collect(Collectors.toSet());
    List<Column> columns = new ArrayList<>(table.columns());
    columns.removeIf(column -> rawNames.contains(column.name()));
    List<String> rowNumbers =
        IntStream.rangeClosed(1, table.rowCount()).mapToObj(Integer::toString).toList();
    List<String> summary = new ArrayList<>();
    for (Column gene : scale.apply(table.source(), genes, rowNumbers, summary)) {
      columns.add(gene.withName(scale.resolveName(gene.name(), graph)));
    }
    diagnostics.accept(
        Diagnostic.of(
            Diagnostic.Kind.INPUT_INTERPRETED,
            "Raw counts were prepared by the model's recipe, and results are on that scale. %s",
            String.join(" ", summary)));
    return new Table(table.source(), columns);
  }
}
