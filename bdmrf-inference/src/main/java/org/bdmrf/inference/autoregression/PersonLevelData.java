package org.bdmrf.inference.autoregression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.bdmrf.model.Block;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.LagIndex;
import org.bdmrf.model.RowWeights;
import org.bdmrf.model.Variable;

/** Reduces a diary to one row for each person, whose network is the between-person one. */
public final class PersonLevelData {
  private PersonLevelData() {}

  /**
   * People's means of the statistics, adjusted for time and for the covariates that vary within
   * people. A time-invariant variable keeps its value and its family.
   *
   * @param data every row, without lagged copies, and with baselines and a lag index
   */
  public static Dataset of(Dataset data, Predicate<String> isTimeInvariant) {
    LagIndex index = data.clusters().lagIndex();
    int[] people = data.clusters().clusterOfRow();
    int personCount = index.personIds().size();
    FixedEffects effects = new FixedEffects(data);
    List<StatisticColumn> columns = new ArrayList<>();
    for (int v = 0; v < data.graph().size(); v++) {
      Variable variable = data.graph().variable(v);
      if (isTimeInvariant.test(variable.name())) {
        double[] values = findPersonValues(data.values().get(v), people, personCount);
        columns.add(new StatisticColumn(variable.name(), variable.name(), values));
      } else if (!data.graph().isCovariate(v)) {
        for (StatisticColumn column : StatisticColumn.of(variable, data.values().get(v))) {
          double[] means = effects.decompose(column.values()).personMeans();
          columns.add(column.withValues(Arrays.copyOf(means, personCount)));
        }
      }
    }
    List<Block> blocks =
        AuxiliaryNetwork.createBlocks(
            data.graph(),
            columns,
            column ->
                isTimeInvariant.test(column.variable())
                    ? data.graph().variable(data.graph().indexOf(column.variable()))
                    : new Variable(column.name(), index.getDeviationFamily()));
    double[] weights = findPersonValues(data.weights().values(), people, personCount);
    return AuxiliaryNetwork.createDataset(
        blocks,
        columns,
        RowWeights.importance(FixedEffects.replaceMissing(weights)),
        ClusterIndex.NONE);
  }

  /** The harmonic mean of people's answered rows, which gives their means' average variance. */
  public static int countRowsPerPerson(Dataset data) {
    LagIndex index = data.clusters().lagIndex();
    List<StatisticColumn> columns = StatisticColumn.of(data, index.names().getFirst());
    int[] counts = new int[data.rows()];
    IntStream.range(0, data.rows())
        .filter(row -> columns.stream().anyMatch(column -> !Double.isNaN(column.values()[row])))
        .forEach(row -> counts[data.clusters().clusterOfRow()[row]]++);
    return (int)
        Math.round(
            1
                / Arrays.stream(counts, 0, index.personIds().size())
                    .filter(count -> count > 0)
                    .mapToDouble(count -> 1.0 / count)
                    .average()
                    .orElse(1));
  }

  /** Each person's greatest observed value, or NaN. */
  private static double[] findPersonValues(double[] values, int[] people, int personCount) {
    double[] found = new double[personCount];
    Arrays.fill(found, Double.NaN);
    for (int row = 0; row < people.length; row++) {
      if (people[row] < personCount
          && !Double.isNaN(values[row])
          && !(found[people[row]] > values[row])) {
        found[people[row]] = values[row];
      }
    }
    return found;
  }
}
