package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Table;
import org.bdmrf.inference.specification.ColumnDirective.Kind;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;

/**
 * An immutable description of a table's columns. An empty one puts them all in one block, and
 * infers their families.
 *
 * <pre>{@code
 * Dataset data = new TableSpec()
 *     .block("mutation", "mut_*")
 *     .block("expression", "rna_*")
 *     .covariates("age")
 *     .describe(table, Plugins.load())
 *     .dataset();
 * }</pre>
 *
 * <p>Wherever columns are named, a string may be a name, a glob with {@code *}, {@code ?} or {@code
 * [1-5]}, or a comma-separated list of those. An exact name wins over any other reading.
 */
public final class TableSpec {
  public static final int MIN_ROWS = 3;
  public static final int MAX_LEVELS = 200;

  private final List<ColumnDirective> directives;
  private final List<ColumnEntry> entries;

  public TableSpec() {
    this(List.of(), List.of());
  }

  private TableSpec(List<ColumnDirective> directives, List<ColumnEntry> entries) {
    this.directives = List.copyOf(directives);
    this.entries = List.copyOf(entries);
  }

  /** Adds a block, in causal order. Once there is one, columns in no block are left out. */
  public TableSpec block(String name, String... columns) {
    return addDirective(Kind.BLOCK, name.strip(), columns);
  }

  /** A block's parents, perhaps none, in place of all earlier blocks. */
  public TableSpec parents(String block, String... parents) {
    return addDirective(Kind.PARENTS, block.strip(), parents);
  }

  /**
   * Declares a family, as in {@code truncated-poisson:max=10}, or the kind {@code count} or {@code
   * continuous}. A name outranks a glob; otherwise the last declaration holds.
   */
  public TableSpec family(String columns, String family) {
    return addDirective(Kind.FAMILY, family.strip(), columns);
  }

  /**
   * Declares a transform, such as {@code log} or {@code NAME:key=value}. The transformed numbers
   * are Gaussian unless a family is named. A name outranks a glob; otherwise the last declaration
   * holds.
   */
  public TableSpec transform(String columns, String transform) {
    return addDirective(Kind.TRANSFORM, transform.strip(), columns);
  }

  /** Gives columns one colour in figures. */
  public TableSpec group(String name, String... columns) {
    return addDirective(Kind.GROUP, name, columns);
  }

  /** Lists the columns to use. Their blocks are ordered by first appearance. */
  public TableSpec columns(List<ColumnEntry> entries) {
    return new TableSpec(directives, entries);
  }

  /** Columns that every node is adjusted for, and that are no part of the graph. */
  public TableSpec covariates(String... columns) {
    return addDirective(Kind.COVARIATES, "", columns);
  }

  /** A positive exposure, such as sequencing depth, whose logarithm is adjusted for. */
  public TableSpec offset(String column) {
    return addDirective(Kind.OFFSET, "", column);
  }

  /** Survey weights, of which only the ratios matter. */
  public TableSpec weights(String column) {
    return addDirective(Kind.WEIGHTS, "", column);
  }

  /** How many identical rows each row stands for. */
  public TableSpec frequencies(String column) {
    return addDirective(Kind.FREQUENCIES, "", column);
  }

  /**
   * Makes two columns one right-censored outcome. It has the time's name, and a block of its own
   * after all others.
   *
   * @param eventLabels the values that mark an event; none to infer them
   */
  public TableSpec survival(String time, String event, String... eventLabels) {
    return addDirective(Kind.SURVIVAL, String.join("|", eventLabels), time, event);
  }

  /** Whether {@link #survival} declares an outcome. */
  public boolean hasSurvival() {
    return directives.stream().anyMatch(directive -> directive.kind() == Kind.SURVIVAL);
  }

  /** Takes the rows as independent, though an id repeats or some rows are copies of others. */
  public TableSpec independentRows() {
    return addDirective(Kind.INDEPENDENT_ROWS, "");
  }

  public TableSpec ignore(String... columns) {
    return addDirective(Kind.EXCLUDE, ColumnPlan.IGNORED, columns);
  }

  /** Keeps a column that has another purpose, such as "groups to compare", out of the model. */
  public TableSpec reserve(String column, String purpose) {
    return addDirective(Kind.EXCLUDE, purpose, column);
  }

  /** Names the column of people, so that a person's rows count once toward a shared value. */
  public TableSpec person(String column) {
    return addDirective(Kind.PERSON, "", column);
  }

  /** Whether {@link #covariates} names this column of the table. */
  public boolean namesCovariate(String column, Table table) {
    List<String> names = table.columns().stream().map(Column::name).toList();
    return directives.stream()
        .filter(directive -> directive.kind() == Kind.COVARIATES)
        .flatMap(directive -> directive.patterns().stream())
        .anyMatch(
            list -> NameSelector.select(list, table.source(), "column", names).contains(column));
  }

  /** Decides every column, in the table's order, without stopping at those with problems. */
  public List<ColumnDecision> inspect(Table table, Plugins plugins, Engine engine) {
    return ColumnDecisions.of(new ColumnPlan(table, directives, entries), plugins, engine)
        .decisions();
  }

  /** Describes the table on every core. */
  public DescribedTable describe(Table table, Plugins plugins) {
    return describe(table, plugins, new LocalEngine());
  }

  /**
   * Makes the table ready to fit. No row is deleted.
   *
   * @throws InputException naming the first column that cannot be used
   */
  public DescribedTable describe(Table table, Plugins plugins, Engine engine) {
    if (table.rowCount() < MIN_ROWS) {
      throw new InputException(
          "%s has only %d row(s) of data; a network needs at least %d.",
          table.source(), table.rowCount(), MIN_ROWS);
    }
    return ColumnDecisions.of(new ColumnPlan(table, directives, entries), plugins, engine)
        .assemble();
  }

  /** The directives and column entries, such as {@code block mutation=mut_*; covariates age}. */
  @Override
  public String toString() {
    Stream<String> columns =
        entries.stream()
            .map(entry ->
                "column "
                    + String.join(
                        ",", entry.column(), entry.family(), entry.block(), entry.group()));
    return Stream.concat(directives.stream().map(ColumnDirective::toString), columns)
        .collect(Collectors.joining("; "));
  }

  private TableSpec addDirective(Kind topic, String value, String... patterns) {
    List<ColumnDirective> extended = new ArrayList<>(directives);
    extended.add(new ColumnDirective(topic, value, List.of(patterns)));
    return new TableSpec(extended, entries);
  }
}
