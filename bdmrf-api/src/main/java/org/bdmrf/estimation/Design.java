package org.bdmrf.estimation;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.family.Signs;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.jspecify.annotations.Nullable;

/**
 * The standardized statistics of a complete dataset. Every node's regression shares them, as
 * predictors and as responses. Column {@link #CONSTANT} is all ones, and each variable's columns
 * follow in the graph's order.
 *
 * <p>{@link #value} and {@link #share} give simple access, and {@link #chunk} fast access.
 */
public final class Design implements Serializable {
  public static final int CONSTANT = 0;

  /** Array lengths are multiples of this, the widest vector of floats. */
  public static final int LANES = 16;

  /** The most coefficients of one edge: two variables of 32 levels each stay below it. */
  public static final int MAX_EDGE_COEFFICIENTS = 1000;

  /** Four columns of this many floats stay in the first-level cache. */
  private static final int MAX_CHUNK_ROWS = 1024;

  private final Dataset data;
  private final Candidates candidates;
  private final Standardization[] scales;
  private final int[] sourceRows;
  private final double[] normalizedWeights;
  private final int[] firstColumns;
  private final int[] variableOfColumn;
  private final float[][][] chunks;

  /** Standardizes a dataset that has no missing cell in a row of positive weight. */
  public static Design of(Dataset data, Candidates candidates) {
    return new Design(data, candidates, new Standardization[data.graph().size()], null, List.of());
  }

  private Design(Dataset data, Candidates candidates, Design source) {
    this.data = data;
    this.candidates = candidates;
    scales = source.scales;
    sourceRows = source.sourceRows;
    normalizedWeights = source.normalizedWeights;
    firstColumns = source.firstColumns;
    variableOfColumn = source.variableOfColumn;
    chunks = source.chunks;
  }

  /**
   * Fills in the scales that are not given.
   *
   * @param base a design of the same rows, whose variables' columns are shared
   */
  private Design(
      Dataset data,
      Candidates candidates,
      Standardization[] scales,
      @Nullable Design base,
      List<double[][]> appended) {
    this.data = data;
    this.candidates = candidates;
    this.scales = scales;
    if (base == null) {
      double[] weights = data.weights().values();
      sourceRows = IntStream.range(0, weights.length).filter(row -> weights[row] > 0).toArray();
      double total = Arrays.stream(weights).sum();
      normalizedWeights =
          Arrays.stream(sourceRows).mapToDouble(row -> weights[row] / total).toArray();
    } else {
      sourceRows = base.sourceRows;
      normalizedWeights = base.normalizedWeights;
    }
    double[] roots = new double[sourceRows.length];
    for (int row = 0; row < roots.length; row++) {
      roots[row] = Math.sqrt(normalizedWeights[row]);
    }
    List<float[][]> columns = new ArrayList<>();
    columns.add(pack(new double[] {1}, new int[roots.length], roots));
    firstColumns = new int[scales.length + 1];
    int variableCount = data.graph().size();
    for (int v = 0; v < scales.length; v++) {
      firstColumns[v] = columns.size();
      if (base != null && v < variableCount) {
        for (int column = base.firstColumns[v]; column < base.firstColumns[v + 1]; column++) {
          float[][] shared = new float[base.chunks.length][];
          for (int chunk = 0; chunk < shared.length; chunk++) {
            shared[chunk] = base.chunks[chunk][column];
          }
          columns.add(shared);
        }
        continue;
      }
      StatisticTable sample =
          v < variableCount
              ? StatisticTable.of(family(v), data.values().get(v), sourceRows, normalizedWeights)
              : StatisticTable.of(appended.get(v - variableCount), sourceRows, normalizedWeights);
      if (scales[v] == null) {
        scales[v] = Standardization.of(sample.statistics(), sample.weights());
      }
      for (int column = 0; column < scales[v].width(); column++) {
        columns.add(pack(sample.column(scales[v], column), sample.points(), roots));
      }
    }
    firstColumns[scales.length] = columns.size();
    variableOfColumn = new int[columns.size()];
    for (int v = 0; v < scales.length; v++) {
      Arrays.fill(variableOfColumn, firstColumns[v], firstColumns[v + 1], v);
    }
    chunks = new float[columns.get(CONSTANT).length][columns.size()][];
    for (int chunk = 0; chunk < chunks.length; chunk++) {
      for (int column = 0; column < columns.size(); column++) {
        chunks[chunk][column] = columns.get(column)[chunk];
      }
    }
  }

  /** The smallest multiple of {@link #LANES} that holds a length. */
  public static int padded(int length) {
    return (length + LANES - 1) / LANES * LANES;
  }

  /** Other rows of the same data on this design's scale, on which its fits can be scored. */
  public Design over(RowWeights weights) {
    return new Design(data.withWeights(weights), candidates, scales, null, List.of());
  }

  /** The same columns under other rules. */
  public Design with(Candidates candidates) {
    return new Design(data, candidates, this);
  }

  /** The same columns, for variables whose families have changed but not their statistics. */
  public Design withFamiliesOf(BlockGraph graph) {
    return new Design(
        new Dataset(graph, data.values(), data.weights(), data.offsets(), data.clusters()),
        candidates,
        this);
  }

  /**
   * The same columns, followed by numeric predictors that are no variables, such as products. They
   * take the indexes from the graph's size on, and may enter any node with either sign.
   *
   * @param predictors for each, its columns over all rows of the dataset
   */
  public Design withPredictors(List<double[][]> predictors) {
    Standardization[] extended = new Standardization[graph().size() + predictors.size()];
    System.arraycopy(scales, 0, extended, 0, graph().size());
    return new Design(data, candidates, extended, this, predictors);
  }

  /** The number of variables and {@linkplain #withPredictors appended predictors}. */
  public int predictorCount() {
    return scales.length;
  }

  public Dataset data() {
    return data;
  }

  public BlockGraph graph() {
    return data.graph();
  }

  public Family family(int variable) {
    return data.graph().variable(variable).family();
  }

  public Candidates candidates() {
    return candidates;
  }

  public Standardization scale(int variable) {
    return scales[variable];
  }

  public double sampleSize() {
    return data.weights().sampleSize();
  }

  /** The number of rows of positive weight. */
  public int rows() {
    return sourceRows.length;
  }

  /** The dataset's index of one of those rows. */
  public int getSourceRow(int row) {
    return sourceRows[row];
  }

  public int columns() {
    return variableOfColumn.length;
  }

  /** A variable's first column; for the number of variables, the number of columns. */
  public int firstColumn(int variable) {
    return firstColumns[variable];
  }

  public int width(int variable) {
    return firstColumns[variable + 1] - firstColumns[variable];
  }

  /** The columns of some variables, in their order. */
  public int[] columnsOf(int... variables) {
    int count = 0;
    for (int variable : variables) {
      count += width(variable);
    }
    int[] columns = new int[count];
    int filled = 0;
    for (int variable : variables) {
      for (int column = firstColumns[variable]; column < firstColumns[variable + 1]; column++) {
        columns[filled++] = column;
      }
    }
    return columns;
  }

  public int variableOf(int column) {
    return variableOfColumn[column];
  }

  /** The signs that a predictor's coefficients may have; neither, if it may not enter. */
  public Signs signs(int node, int predictor) {
    int coefficients = width(node) * width(predictor);
    if (predictor >= graph().size()) {
      return coefficients == 0 ? Signs.NEITHER : Signs.ANY;
    }
    boolean excluded =
        coefficients == 0 || coefficients > MAX_EDGE_COEFFICIENTS || isOffset(node, predictor);
    return excluded ? Signs.NEITHER : candidates.signs(node, predictor);
  }

  /**
   * Numbers the variables' classes from 0, in order of appearance. Those of one class have the same
   * block, and the same {@link #signs} and requirements with any other variable.
   */
  public int[] classifyVariables() {
    Map<List<Object>, Integer> indexes = new HashMap<>();
    int[] classes = new int[graph().size()];
    for (int variable = 0; variable < classes.length; variable++) {
      List<Object> key =
          List.of(
              candidates.createRuleKey(variable),
              width(variable),
              family(variable).hasLogRate(),
              data.offsets().contains(graph().variable(variable).name()));
      classes[variable] = indexes.computeIfAbsent(key, _ -> indexes.size());
    }
    return classes;
  }

  /** The limits on a predictor's block of coefficients, if its components have any. */
  public Optional<SignCone> findSignCone(int node, int predictor) {
    return predictor < graph().size() && candidates.isLimitedByComponent(node, predictor)
        ? Optional.of(new SignCone(this, node, predictor))
        : Optional.empty();
  }

  /** The covariates whose statistic adds to a node's eta as it is, with no coefficient to fit. */
  public int[] offsets(int node) {
    return data.offsets().isEmpty()
        ? new int[0]
        : filterRequired(node, covariate -> width(covariate) > 0 && isOffset(node, covariate));
  }

  /** The predictors that enter a node's regression without penalty or test, ascending. */
  public int[] required(int node) {
    return filterRequired(node, predictor -> signs(node, predictor) != Signs.NEITHER);
  }

  /** A row's fraction of the total weight. */
  public double share(int row) {
    double root = entry(row, CONSTANT);
    return root * root;
  }

  public double value(int row, int column) {
    return entry(row, column) / entry(row, CONSTANT);
  }

  public int chunkCount() {
    return chunks.length;
  }

  public int chunkRows() {
    return chunks[0][CONSTANT].length;
  }

  /**
   * Some rows of every column, padded with zeros. Each row is multiplied by the root of its
   * normalized weight, so plain dot products are weighted means. Callers must not modify the
   * arrays.
   */
  public float[][] chunk(int index) {
    return chunks[index];
  }

  /** Mostly there are none, and a cold stream would cost more than a small node's fit. */
  private int[] filterRequired(int node, IntPredicate test) {
    BitSet required = candidates.required(node);
    return required.isEmpty() ? new int[0] : required.stream().filter(test).toArray();
  }

  private boolean isOffset(int node, int predictor) {
    return graph().isParent(predictor, node)
        && graph().isCovariate(predictor)
        && family(node).hasLogRate()
        && data.offsets().contains(graph().variable(predictor).name());
  }

  private double entry(int row, int column) {
    return chunks[row / chunkRows()][column][row % chunkRows()];
  }

  private static float[][] pack(double[] entries, int[] points, double[] roots) {
    int count = (roots.length + MAX_CHUNK_ROWS - 1) / MAX_CHUNK_ROWS;
    int length = padded((roots.length + count - 1) / count);
    float[][] packed = new float[count][length];
    for (int chunk = 0; chunk < count; chunk++) {
      int start = chunk * length;
      float[] target = packed[chunk];
      int end = Math.min(start + length, roots.length);
      for (int row = start; row < end; row++) {
        target[row - start] = (float) (roots[row] * entries[points[row]]);
      }
    }
    return packed;
  }
}
