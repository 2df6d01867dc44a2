package org.bdmrf.io.table;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.Transform;
import org.bdmrf.inference.specification.ColumnDecision;
import org.bdmrf.inference.specification.ColumnEntry;
import org.bdmrf.inference.specification.Role;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;
import org.bdmrf.model.Variable;

/** The decisions on a table's columns, laid out for the user to read and to edit. */
public record Inspection(Table table, List<ColumnDecision> decisions) {
  private static final int MAX_LEVELS_SHOWN = 6;

  /** A header, and then a row of cells for each column. */
  public List<List<String>> rows() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("column", "use", "family", "transform", "missing", "values", "why"));
    for (ColumnDecision decision : decisions) {
      Column column = table.column(decision.name());
      List<String> cells =
          List.of(
              decision.name(),
              formatRole(decision),
              formatFamily(decision),
              formatTransform(decision),
              Integer.toString(column.size() - findObservedRows(column).length),
              formatValues(column, decision),
              decision.role() == Role.PROBLEM ? "see below" : decision.reason().toString());
      rows.add(cells.stream().map(cell -> cell.replaceAll("\\p{Cntrl}", " ")).toList());
    }
    return rows;
  }

  public String summary() {
    return String.format(
        Locale.ROOT,
        "%d rows. Variables: %d. Left out: %d. With problems: %d.",
        table.rowCount(),
        filterByRole(Role.VARIABLE).size(),
        filterByRole(Role.LEFT_OUT).size(),
        filterByRole(Role.PROBLEM).size());
  }

  /** The messages that would stop a fit. One that several columns share is listed once. */
  public List<Message> problems() {
    return filterByRole(Role.PROBLEM).stream().map(ColumnDecision::reason).distinct().toList();
  }

  /**
   * The file that {@link OptionTable#readColumns} reads. Only a declared family stands in the
   * family cell, since naming an inferred one would switch off its transform.
   *
   * @param renderer turns each reason into text
   */
  public Content formatColumnsFile(Function<Message, String> renderer) {
    List<ColumnDecision> listed = new ArrayList<>(decisions);
    listed.removeIf(d -> d.role() != Role.VARIABLE && d.role() != Role.PROBLEM);
    // The file orders its blocks by first appearance.
    listed.sort(Comparator.comparingInt(ColumnDecision::blockRank));
    return Csv.of(
        List.of("column", "family", "block", "group", "chosen", "transform", "why"),
        csv -> {
          for (ColumnDecision decision : listed) {
            ColumnEntry entry = decision.entry();
            csv.text(entry.column()).text(entry.family()).text(entry.block()).text(entry.group());
            csv.text(formatFamily(decision))
                .text(formatTransform(decision))
                .text(renderer.apply(decision.reason()))
                .endRow();
          }
        });
  }

  private List<ColumnDecision> filterByRole(Role role) {
    return decisions.stream().filter(decision -> decision.role() == role).toList();
  }

  private static String formatRole(ColumnDecision decision) {
    boolean inBlock = decision.role() == Role.VARIABLE && !decision.entry().block().isEmpty();
    return inBlock
        ? decision.entry().block()
        : decision.role().name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  private static String formatFamily(ColumnDecision decision) {
    return decision.variable().map(variable -> variable.family().name()).orElse("");
  }

  private static String formatTransform(ColumnDecision decision) {
    return decision
        .variable()
        .map(Variable::transform)
        .filter(transform -> !transform.equals(Transform.NONE))
        .map(Transform::name)
        .orElse("");
  }

  private static int[] findObservedRows(Column column) {
    return IntStream.range(0, column.size()).filter(row -> !column.isMissing(row)).toArray();
  }

  /** A variable's levels with their counts, or else the range of the numbers. */
  private static String formatValues(Column column, ColumnDecision decision) {
    Optional<Variable> withLevels = decision.variable().filter(v -> !v.family().levels().isEmpty());
    if (withLevels.isPresent()) {
      return formatLevels(withLevels.get(), column);
    }
    if (!(column instanceof NumberColumn numbers)) {
      return column.asLabels().levels().size() + " texts";
    }
    DoubleSummaryStatistics range =
        Arrays.stream(numbers.values()).filter(x -> !Double.isNaN(x)).summaryStatistics();
    return range.getCount() == 0
        ? ""
        : formatRounded(range.getMin()) + " to " + formatRounded(range.getMax());
  }

  /** In the family's order, which for an ordinal is part of the model. */
  private static String formatLevels(Variable variable, Column column) {
    List<String> levels = variable.family().levels();
    double[] indexes = variable.encode(column);
    int[] counts = new int[levels.size()];
    for (int row : findObservedRows(column)) {
      counts[(int) indexes[row]]++;
    }
    if (levels.size() > MAX_LEVELS_SHOWN) {
      int rarest = Arrays.stream(counts).min().orElseThrow();
      return levels.size() + " levels, the rarest in " + rarest + (rarest == 1 ? " row" : " rows");
    }
    return IntStream.range(0, counts.length)
        .mapToObj(level -> levels.get(level) + " (" + counts[level] + ")")
        .collect(Collectors.joining(", "));
  }

  private static String formatRounded(double value) {
    return NumberColumn.format(
        value == Math.rint(value)
            ? value
            : new BigDecimal(value).round(new MathContext(4)).doubleValue());
  }
}
