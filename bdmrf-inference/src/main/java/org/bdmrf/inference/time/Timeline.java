package org.bdmrf.inference.time;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Spelling;
import org.bdmrf.data.Table;
import org.bdmrf.inference.specification.DescribedTable;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;

/**
 * The columns that order a table's rows in time. An empty name means that there is no such column.
 *
 * @param time prompt or wave numbers, dates or clock times; without it, the rows' own order
 * @param day rows of different days never pair
 * @param person rows of different people never pair, and those of one are repeated measures
 */
public record Timeline(String time, String day, String person) implements Serializable {
  /** One series, in the order of the rows and without missed occasions. */
  public static final Timeline ROWS = new Timeline("", "", "");

  public Timeline withTime(String column) {
    return new Timeline(column, day, person);
  }

  public Timeline withDay(String column) {
    return new Timeline(time, column, person);
  }

  public Timeline withPerson(String column) {
    return new Timeline(time, day, column);
  }

  /** Describes a table, with these columns out of the network and its rows joined into people. */
  public DescribedTable describe(TableSpec spec, Table table, Plugins plugins, Engine engine) {
    DescribedTable described = reserveColumns(spec, table).describe(table, plugins, engine);
    return person.isEmpty()
        ? described
        : withClusters(described, ClusterIndex.of(table.column(person)));
  }

  static DescribedTable withClusters(DescribedTable described, ClusterIndex clusters) {
    return described.withDataset(described.dataset().withClusters(clusters));
  }

  /** The time and the day may also be covariates. */
  private TableSpec reserveColumns(TableSpec spec, Table table) {
    for (String column : List.of(time, day, person)) {
      boolean isCovariate = !column.equals(person) && spec.namesCovariate(column, table);
      spec = column.isEmpty() || isCovariate ? spec : spec.reserve(column, "places rows in time");
    }
    return person.isEmpty() ? spec : spec.person(person);
  }

  /** Each row's person, from 0. */
  int[] indexPeople(Table table) {
    return person.isEmpty()
        ? new int[table.rowCount()]
        : ClusterIndex.of(column(table, person)).clusterOfRow();
  }

  /**
   * Each row's position in its person's series, in days if there are any. Unlike the {@link
   * #buildAxis}, it numbers rows within people and days, and takes named days in the order of their
   * first rows.
   */
  TimeColumn computePositions(Table table) {
    TimeColumn within = time.isEmpty() ? numberRows(table) : readTimes(table);
    return day.isEmpty()
        ? within
        : rescaleWithinDays(TimeColumn.ofDays(column(table, day)), within);
  }

  private TimeColumn numberRows(Table table) {
    int[] people = indexPeople(table);
    Column days = day.isEmpty() ? null : column(table, day);
    Map<String, Integer> counts = new HashMap<>();
    double[] numbers = new double[people.length];
    Arrays.setAll(
        numbers,
        row ->
            counts.merge(
                people[row] + " " + (days == null ? "" : days.formatCell(row)), 1, Integer::sum));
    return new TimeColumn(numbers, false);
  }

  /** The name of the {@link #buildAxis}. */
  String getAxisName() {
    return Stream.of(day, time).filter(name -> !name.isEmpty()).findFirst().orElse("row");
  }

  /** Each row's time in the study. With days, the times are rescaled to lie within each day. */
  TimeColumn buildAxis(Table table) {
    if (day.isEmpty()) {
      return readTimes(table);
    }
    TimeColumn days = TimeColumn.of(column(table, day));
    return time.isEmpty() ? days : rescaleWithinDays(days, readTimes(table));
  }

  private static TimeColumn rescaleWithinDays(TimeColumn days, TimeColumn within) {
    double[] sorted = Arrays.stream(within.values()).filter(Double::isFinite).sorted().toArray();
    if (within.dates() || sorted.length == 0) {
      return within;
    }
    double length = sorted[sorted.length - 1] - sorted[0] + 1;
    double[] positions = new double[days.values().length];
    Arrays.setAll(
        positions, row -> days.values()[row] + (within.values()[row] - sorted[0]) / length);
    return new TimeColumn(positions, days.dates());
  }

  TimeColumn readTimes(Table table) {
    return time.isEmpty()
        ? new TimeColumn(
            IntStream.rangeClosed(1, table.rowCount()).asDoubleStream().toArray(), false)
        : TimeColumn.of(column(table, time));
  }

  static Column column(Table table, String name) {
    List<String> names = table.columns().stream().map(Column::name).toList();
    return table
        .findColumn(name)
        .orElseThrow(() ->
            new InputException(
                "%s has no column '%s' to place its rows in time.%s",
                table.source(), name, Spelling.formatSuggestion(name, names)));
  }
}
