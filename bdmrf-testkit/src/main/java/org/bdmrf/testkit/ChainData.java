package org.bdmrf.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.model.Variable;
import org.bdmrf.task.Seeds;

/**
 * Data with a known graph: the path a0 - a1 → b0 - b1 - b2, in which each variable is drawn given
 * the one before it. The first two form the parent block. Every weight is negative, because all
 * families allow that sign.
 */
final class ChainData {
  static final List<String> NAMES = List.of("a0", "a1", "b0", "b1", "b2");
  static final int FIRST_CHILD = 2;
  static final int ROWS = 4000;

  private static final double WEIGHT = -0.9;

  private ChainData() {}

  static Dataset of(Family family) {
    RandomGenerator random = Seeds.stream(Seeds.DEFAULT);
    double[] origin = FamilyContract.createDefaultEtas(family).getFirst();
    double[][] values = new double[NAMES.size()][ROWS];
    for (int row = 0; row < ROWS; row++) {
      double[] eta = origin.clone();
      for (double[] column : values) {
        double value = family.sample(eta, random);
        column[row] = value;
        Arrays.setAll(eta, k -> origin[k] + WEIGHT * family.statistic(value, k));
      }
    }
    List<Variable> variables = NAMES.stream().map(name -> new Variable(name, family)).toList();
    Block parents = new Block("a", List.of(), variables.subList(0, FIRST_CHILD));
    Block children = new Block("b", List.of("a"), variables.subList(FIRST_CHILD, NAMES.size()));
    BlockGraph graph = new BlockGraph(List.of(parents, children));
    return new Dataset(graph, List.of(values), RowWeights.equal(ROWS), Set.of());
  }

  /** Whether the predictor belongs in the node's regression. A child never predicts its parent. */
  static boolean isNeighbor(int node, int predictor) {
    return Math.abs(node - predictor) == 1 && (node >= FIRST_CHILD || predictor < FIRST_CHILD);
  }

  /** The same data with b1 made a copy of b0 in most rows, which asks for a positive weight. */
  static Dataset withPositiveLink(Dataset data) {
    List<double[]> values = new ArrayList<>(data.values());
    double[] copy = values.get(FIRST_CHILD + 1).clone();
    System.arraycopy(values.get(FIRST_CHILD), 0, copy, 0, ROWS * 3 / 4);
    values.set(FIRST_CHILD + 1, copy);
    return new Dataset(data.graph(), values, data.weights(), data.offsets());
  }

  /** The same data with each row written out as often as it has copies. */
  static Dataset repeated(Dataset data, int[] copies) {
    int[] rows =
        IntStream.range(0, ROWS)
            .flatMap(row -> IntStream.range(0, copies[row]).map(_ -> row))
            .toArray();
    List<double[]> values =
        data.values().stream()
            .map(column -> Arrays.stream(rows).mapToDouble(row -> column[row]).toArray())
            .toList();
    return new Dataset(data.graph(), values, RowWeights.equal(rows.length), data.offsets());
  }
}
