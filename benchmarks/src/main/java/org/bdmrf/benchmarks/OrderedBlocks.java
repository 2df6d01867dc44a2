package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;

/**
 * Draws blocks in the order a, b, c by structural equations, with no use of the product's model.
 * Within a block the errors are an autoregression; each variable has one parent in an earlier
 * block.
 *
 * @param within the size of the errors' autocorrelation
 * @param between the size of a parent's coefficient
 */
record OrderedBlocks(
    int blockCount, int blockSize, int rowCount, double within, double between, Set<Trait> traits) {
  /** How a table departs from linear Gaussian blocks. */
  enum Trait {
    /** Each block is Gaussian, thresholded, Likert, log-normal or overdispersed counts. */
    MIXED_TYPES,
    /** A parent acts through a hyperbolic tangent, and the errors are Student's t of 5 degrees. */
    NONLINEAR,
    /** Every coefficient is positive. */
    POSITIVE,
    /** Two hidden factors load on all blocks. */
    GLOBAL_FACTORS,
    /** Each of several hidden variables acts on three variables of any blocks. */
    LOCAL_FACTORS,
    /** The table holds each variable with an error, whose size depends on the block. */
    MEASUREMENT_ERROR,
    /** 15% of the cells are missing. */
    GAPS,
    /** Half of the errors' variance is shared within clusters of 10 rows. */
    CLUSTERS
  }

  private static final int CLUSTER_SIZE = 10;

  Dataset draw(long seed, Plugins plugins) {
    RandomGenerator random = Seeds.stream(seed);
    double[][] values = new double[blockCount * blockSize][];
    double[][] hidden = drawHiddenEffects(random);
    List<Column> columns = new ArrayList<>();
    TableSpec spec = new TableSpec();
    for (int block = 0; block < blockCount; block++) {
      String name = String.valueOf((char) ('a' + block));
      spec = spec.block(name, name + "_*");
      int type = traits.contains(Trait.MIXED_TYPES) ? random.nextInt(5) : 0;
      double noise = traits.contains(Trait.MEASUREMENT_ERROR) ? random.nextDouble() : 0;
      List<Integer> parents =
          new ArrayList<>(IntStream.range(0, block * blockSize).boxed().toList());
      Collections.shuffle(parents, random);
      double[] errors = new double[rowCount];
      for (int index = 0; index < blockSize; index++) {
        double[] innovations = drawErrors(random);
        double autocorrelation = drawCoefficient(within, random);
        double slope = drawCoefficient(between, random);
        double[] parent = block == 0 ? new double[rowCount] : values[parents.get(index)];
        double[] column = hidden[block * blockSize + index];
        for (int row = 0; row < rowCount; row++) {
          errors[row] = autocorrelation * errors[row] + innovations[row];
          double input =
              traits.contains(Trait.NONLINEAR) ? 1.5 * Math.tanh(parent[row]) : parent[row];
          column[row] += slope * input + errors[row];
        }
        values[block * blockSize + index] = column;
        columns.add(
            new NumberColumn(
                name + "_" + index,
                Arrays.stream(column)
                    .map(value -> observe(value + noise * random.nextGaussian(), type, random))
                    .toArray()));
      }
    }
    Dataset data =
        spec.describe(new Table("blocks", columns), plugins, Engine.sequential()).dataset();
    double[] clusterIds =
        IntStream.range(0, rowCount).mapToDouble(row -> Math.floorDiv(row, CLUSTER_SIZE)).toArray();
    return traits.contains(Trait.CLUSTERS)
        ? data.withClusters(ClusterIndex.of(new NumberColumn("cluster", clusterIds)))
        : data;
  }

  private double[][] drawHiddenEffects(RandomGenerator random) {
    double[][] effects = new double[blockCount * blockSize][rowCount];
    boolean isGlobal = traits.contains(Trait.GLOBAL_FACTORS);
    int factorCount = isGlobal ? 2 : traits.contains(Trait.LOCAL_FACTORS) ? effects.length / 4 : 0;
    for (int factor = 0; factor < factorCount; factor++) {
      double[] scores = drawErrors(random);
      for (int variable :
          (isGlobal ? IntStream.range(0, effects.length) : random.ints(3, 0, effects.length))
              .toArray()) {
        double loading = drawCoefficient(0.6, random);
        Arrays.setAll(effects[variable], row -> effects[variable][row] + loading * scores[row]);
      }
    }
    return effects;
  }

  private double[] drawErrors(RandomGenerator random) {
    double[] errors = new double[rowCount];
    double shared = 0;
    for (int row = 0; row < rowCount; row++) {
      shared = row % CLUSTER_SIZE == 0 ? random.nextGaussian() : shared;
      errors[row] =
          traits.contains(Trait.CLUSTERS)
              ? (shared + random.nextGaussian()) / Math.sqrt(2)
              : random.nextGaussian();
      if (traits.contains(Trait.NONLINEAR)) {
        errors[row] /=
            Math.sqrt(
                DoubleStream.generate(random::nextGaussian).limit(5).map(z -> z * z).sum() / 3);
      }
    }
    return errors;
  }

  private double drawCoefficient(double size, RandomGenerator random) {
    return size
        * random.nextDouble(0.6, 1.4)
        * (traits.contains(Trait.POSITIVE) || random.nextBoolean() ? 1 : -1);
  }

  private double observe(double value, int type, RandomGenerator random) {
    if (traits.contains(Trait.GAPS) && random.nextDouble() < 0.15) {
      return Double.NaN;
    }
    return switch (type) {
      case 0 -> value;
      case 1 -> value > 0.5 ? 1 : 0;
      case 2 -> Math.clamp(Math.round(value + 3), 1, 5);
      case 3 -> Math.exp(value / 2);
      default -> Math.floor(Math.exp(1 + value / 2));
    };
  }
}
