package org.bdmrf.inference.autoregression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.inference.time.Timeline;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;

/**
 * A first-order autoregression of six variables around correlated person means. Every variable has
 * a self-loop of 0.4.
 */
final class SimulatedDiary {
  static final int VARIABLE_COUNT = 6;

  /** The cross-lags, the self-loops, and the chain of the innovations. */
  static final Set<String> EDGES =
      Set.of(
          "v0[t-1] v3",
          "v4[t-1] v1",
          "v0[t-1] v0",
          "v1[t-1] v1",
          "v2[t-1] v2",
          "v3[t-1] v3",
          "v4[t-1] v4",
          "v5[t-1] v5",
          "v0 v1",
          "v1 v2",
          "v3 v4");

  static final Lags LAGS = new Lags(1, new Timeline("time", "", "id"));

  private static final Plugins PLUGINS = Plugins.load();

  private final int personCount;
  private final int occasionCount;
  private final Random random;
  private final double[][] values;

  /** Each person's weight of v0 on v3. */
  final double[] slopes;

  SimulatedDiary(int personCount, int occasionCount, double slopeSd, long seed) {
    this.personCount = personCount;
    this.occasionCount = occasionCount;
    random = new Random(seed);
    values = new double[VARIABLE_COUNT][personCount * occasionCount];
    slopes = new double[personCount];
    for (int person = 0; person < personCount; person++) {
      slopes[person] = 0.25 + slopeSd * random.nextGaussian();
      simulatePerson(person);
    }
  }

  /** Between people, only v0 and v5 are linked, and v2 and v3. */
  private void simulatePerson(int person) {
    double[] means = drawNormals();
    means[5] += 0.8 * means[0];
    means[3] += 0.8 * means[2];
    double[] state = new double[VARIABLE_COUNT];
    for (int t = -15; t < occasionCount; t++) {
      double[] next = drawNormals();
      next[1] += 0.4 * next[0];
      next[2] += 0.4 * next[1];
      next[4] += 0.4 * next[3];
      for (int v = 0; v < VARIABLE_COUNT; v++) {
        next[v] += 0.4 * state[v];
      }
      next[3] += slopes[person] * state[0];
      next[1] -= 0.25 * state[4];
      state = next;
      for (int v = 0; t >= 0 && v < VARIABLE_COUNT; v++) {
        values[v][person * occasionCount + t] = means[v] + state[v];
      }
    }
  }

  private double[] drawNormals() {
    return DoubleStream.generate(random::nextGaussian).limit(VARIABLE_COUNT).toArray();
  }

  /** Replaces each value by a function of it and of its occasion. */
  SimulatedDiary mapValues(DoubleBinaryOperator function, int... variables) {
    for (int v : variables.length == 0 ? IntStream.range(0, VARIABLE_COUNT).toArray() : variables) {
      double[] column = values[v];
      Arrays.setAll(column, row -> function.applyAsDouble(column[row], row % occasionCount));
    }
    return this;
  }

  /** With the columns id and time, and day and prompt for days of five prompts. */
  Table toTable() {
    List<Column> columns = new ArrayList<>();
    columns.add(createColumn("id", row -> row / occasionCount));
    columns.add(createColumn("time", row -> row % occasionCount));
    columns.add(createColumn("day", row -> row % occasionCount / 5));
    columns.add(createColumn("prompt", row -> row % occasionCount % 5));
    for (int v = 0; v < VARIABLE_COUNT; v++) {
      columns.add(new NumberColumn("v" + v, values[v]));
    }
    return new Table("diary.csv", columns);
  }

  Column createColumn(String name, IntUnaryOperator cell) {
    return new NumberColumn(
        name, IntStream.range(0, personCount * occasionCount).map(cell).asDoubleStream().toArray());
  }

  static Dataset describe(Lags lags, Table table) {
    return describe(lags, new TableSpec().block("items", "v*"), table);
  }

  static Dataset describe(Lags lags, TableSpec spec, Table table) {
    return lags.describe(spec, table, PLUGINS, Engine.sequential()).described().dataset();
  }

  static List<String> formatEdges(List<Edge> edges) {
    return edges.stream().map(edge -> edge.from() + " " + edge.to()).toList();
  }
}
