package org.bdmrf.inference.resampling;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.Variates;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/** A numbered set of resamples of a table's rows. Each depends on the seed and its number alone. */
public sealed interface Resamples extends Serializable {
  int count();

  /** How often one resample takes each row. */
  int[] copies(int index);

  /** What to do with one resample. */
  @FunctionalInterface
  interface ResampleTask<S, R> extends Serializable {
    R run(S shared, int index, int[] copies);
  }

  /**
   * Runs a task on each resample from the first given, and passes the results to the sink in order.
   */
  default <S, R> void run(
      Engine engine, String label, S shared, int first, ResampleTask<S, R> task, Consumer<R> sink) {
    List<Task<S, R>> tasks = new ArrayList<>();
    for (int i = first; i < count(); i++) {
      int index = i;
      tasks.add(input -> task.run(input, index, copies(index)));
    }
    engine.run(label, shared, tasks, sink);
  }

  /** Rows drawn without replacement. */
  record Subsamples(int rows, int size, int count, long seed) implements Resamples {
    @Override
    public int[] copies(int index) {
      int[] order = Variates.drawPermutation(rows, Seeds.stream(seed, index));
      int[] copies = new int[rows];
      for (int i = 0; i < size; i++) {
        copies[order[i]] = 1;
      }
      return copies;
    }
  }

  /** As many rows as there are, drawn with replacement: the bootstrap. */
  record BootstrapSamples(int rows, int count, long seed) implements Resamples {
    @Override
    public int[] copies(int index) {
      RandomGenerator random = Seeds.stream(seed, index, 1);
      int[] copies = new int[rows];
      for (int i = 0; i < rows; i++) {
        copies[random.nextInt(rows)]++;
      }
      return copies;
    }
  }

  /** Subsamples that drop each fraction of the rows in turn, {@code countPerFraction} times. */
  record CaseDrops(int rows, List<Double> dropFractions, int countPerFraction, long seed)
      implements Resamples {
    @Override
    public int count() {
      return dropFractions.size() * countPerFraction;
    }

    @Override
    public int[] copies(int index) {
      int kept =
          (int) Math.max(1, Math.round(rows * (1 - dropFractions.get(index / countPerFraction))));
      return new Subsamples(rows, kept, count(), seed).copies(index);
    }
  }

  /** Each group in turn, under each relabeling of the rows. */
  record Permutations(GroupLabeling labeling, int permutationCount, long seed)
      implements Resamples {
    @Override
    public int count() {
      return permutationCount * labeling.groupCount();
    }

    @Override
    public int[] copies(int index) {
      int groupCount = labeling.groupCount();
      return labeling
          .shuffled(Seeds.stream(seed, index / groupCount, 2))
          .getMembership(index % groupCount);
    }
  }

  /** Resamples of clusters, in which each row goes with its cluster. */
  record Clustered(Resamples clusterResamples, int[] clusterOfRow) implements Resamples {
    @Override
    public int count() {
      return clusterResamples.count();
    }

    @Override
    public int[] copies(int index) {
      int[] copies = clusterResamples.copies(index);
      return Arrays.stream(clusterOfRow).map(cluster -> copies[cluster]).toArray();
    }
  }

  /** All rows but one fold's. */
  record Folds(int[] foldOfRow, int count) implements Resamples {
    /** Assigns rows to folds at random. */
    public static Folds random(int rows, int count, long seed) {
      int[] ranks = Variates.drawPermutation(rows, Seeds.stream(seed));
      return new Folds(Arrays.stream(ranks).map(rank -> rank % count).toArray(), count);
    }

    /**
     * Assigns rows in the order of their rarest level, so that each level of each variable is
     * distributed over the folds as evenly as the rarer ones allow. Repeated measures are assigned
     * by cluster instead.
     */
    public static Resamples stratified(Dataset data, int count, long seed) {
      return stratified(data, IntStream.range(0, data.rows()).toArray(), count, seed);
    }

    /** The same for {@link Cases}, each of which is the given row. */
    public static Resamples stratified(Dataset data, int[] rows, int count, long seed) {
      if (count > rows.length) {
        throw new InputException(
            "%d rows cannot make %d folds; lower %s.", rows.length, count, Setting.FOLDS);
      }
      SamplingUnits units = SamplingUnits.of(data.clusters(), rows);
      if (units.isClustered()) {
        return units.folds(count, seed);
      }
      long[] strata = Strata.of(data, rows);
      int[] order =
          Arrays.stream(Variates.drawPermutation(rows.length, Seeds.stream(seed)))
              .boxed()
              .sorted(Comparator.comparingLong(row -> strata[row]))
              .mapToInt(row -> row)
              .toArray();
      int[] foldOfRow = new int[order.length];
      for (int i = 0; i < order.length; i++) {
        foldOfRow[order[i]] = i % count;
      }
      return new Folds(foldOfRow, count);
    }

    @Override
    public int[] copies(int index) {
      return Arrays.stream(foldOfRow).map(fold -> fold == index ? 0 : 1).toArray();
    }
  }
}
