package org.bdmrf.inference.preparation;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;
import org.bdmrf.family.Support;
import org.bdmrf.inference.specification.NumberChecks;
import org.bdmrf.model.BlockGraph;

/**
 * What was learned from one table of sequencing counts. Under it, a sample's prepared values depend
 * on that sample's reads alone.
 *
 * @param name the table's name
 * @param prefixesAll whether all of its genes took that name as a prefix
 * @param reference the genes over which a sample's depth is measured
 * @param depth what each sample's is scaled to
 * @param genes those that are kept, in their order
 */
public record CountScale(
    String name,
    boolean prefixesAll,
    List<String> reference,
    DepthMeasure measure,
    double depth,
    List<String> genes,
    double power)
    implements Serializable {

  /** Without this fraction of its genes, a quartile moves by about as much. */
  private static final double MAX_ABSENT_FRACTION = 0.01;

  private static final double MAX_DEPTH = 1e15;

  private static final Support NON_NEGATIVE =
      new Support.Interval(0, Double.POSITIVE_INFINITY, true);

  public CountScale {
    reference = reference.stream().sorted().toList();
    genes = List.copyOf(genes);
    boolean inRange = depth > 0 && depth <= MAX_DEPTH && power > 0 && power <= 1;
    if (reference.isEmpty() || genes.isEmpty() || !inRange) {
      throw new InputException(
          "The recipe for '%s' needs genes, an upper quartile above 0 and at most 1e15, and a power above 0 and at"
              + " most 1. Run prepare on the first cohort again.",
          name);
    }
  }

  /** Equal for scales that give the same numbers, whatever their order and their tables' names. */
  static String computeFingerprint(List<CountScale> scales) {
    return scales.stream().map(CountScale::computeDigest).sorted().collect(Collectors.joining(" "));
  }

  String addPrefix(String gene) {
    return Part.addPrefix(name, gene);
  }

  /** A gene's name as a variable. Unless all are prefixed, only those whose names clashed are. */
  String resolveName(String gene, BlockGraph graph) {
    return prefixesAll || graph.contains(addPrefix(gene)) ? addPrefix(gene) : gene;
  }

  private String computeDigest() {
    List<Object> content =
        List.of(
            reference,
            (measure == DepthMeasure.TOTAL ? "total " : "") + Double.toHexString(depth),
            genes.stream().sorted().toList(),
            Double.toHexString(power));
    return UUID.nameUUIDFromBytes(content.toString().getBytes(StandardCharsets.UTF_8)).toString();
  }

  /** The scale of a prepared table whose columns take one more prefix. */
  CountScale withOuterPrefix(String prefix) {
    String nestedName = prefixesAll ? Part.addPrefix(prefix, name) : prefix;
    return new CountScale(nestedName, true, reference, measure, depth, genes, power);
  }

  /** The one of some tables that has the most of the reference genes, and nearly all of them. */
  Part findPart(List<Part> parts) {
    Optional<Part> sameName = parts.stream().filter(part -> part.name().equals(name)).findFirst();
    Part best = sameName.orElse(parts.getFirst());
    for (Part part : parts) {
      best =
          findAbsentGenes(part.table()).size() < findAbsentGenes(best.table()).size() ? part : best;
    }
    requireReferenceGenes(best.table());
    return best;
  }

  void requireReferenceGenes(Table table) {
    List<String> absent = findAbsentGenes(table);
    if (absent.size() > MAX_ABSENT_FRACTION * reference.size()) {
      throw new InputException(
          "The recipe measures depth on %d genes of '%s', and %s lacks %s. Give the raw counts of"
              + " all genes, under the same names; or cut both cohorts to the genes that they share,"
              + " and prepare and fit the first again.",
          reference.size(), name, table.source(), Spelling.formatNames(absent));
    }
  }

  /** The kept genes, prepared. One that the table lacks is empty, and the summary names it. */
  List<Column> apply(String source, List<Column> columns, List<String> ids, List<String> summary) {
    Map<String, Column> byName = new HashMap<>();
    columns.forEach(column -> byName.put(column.name(), column));
    List<NumberColumn> present =
        reference.stream()
            .filter(byName::containsKey)
            .map(byName::get)
            .map(CountScale::requireCounts)
            .toList();
    SampleDepths depths = SampleDepths.of(measure, source, present, ids);
    double[] empty = new double[ids.size()];
    Arrays.fill(empty, Double.NaN);
    List<Column> prepared = new ArrayList<>();
    for (String gene : genes) {
      NumberColumn raw = requireCounts(byName.getOrDefault(gene, new NumberColumn(gene, empty)));
      double[] scaled = depths.scale(raw, depth).values();
      prepared.add(
          new NumberColumn(
              gene, Arrays.stream(scaled).map(x -> measure.applyPower(x, power)).toArray()));
    }
    summary.add(
        String.format(
            Locale.ROOT,
            "%s: scaled each sample to %s of %.1f, raised %d genes to the power %s and rounded %s.",
            source,
            measure == DepthMeasure.TOTAL ? "a total" : "an upper quartile",
            depth,
            genes.size(),
            NumberColumn.format(power),
            measure == DepthMeasure.TOTAL ? "up" : "down"));
    List<String> unread =
        IntStream.range(0, ids.size())
            .filter(row -> measure == DepthMeasure.TOTAL && Double.isNaN(depths.bySample()[row]))
            .mapToObj(ids::get)
            .toList();
    if (!unread.isEmpty()) {
      summary.add(source + " has no reads for " + Spelling.formatNames(unread) + ", left empty.");
    }
    List<String> absent = genes.stream().filter(gene -> !byName.containsKey(gene)).toList();
    if (!absent.isEmpty()) {
      summary.add(source + " has no counts of " + Spelling.formatNames(absent) + ", left empty.");
    }
    return prepared;
  }

  static NumberColumn requireCounts(Column column) {
    double[] counts = NumberChecks.require(column, NON_NEGATIVE, "a count");
    return column instanceof NumberColumn numbers
        ? numbers
        : new NumberColumn(column.name(), counts);
  }

  private List<String> findAbsentGenes(Table table) {
    return reference.stream().filter(gene -> table.findColumn(gene).isEmpty()).toList();
  }
}
