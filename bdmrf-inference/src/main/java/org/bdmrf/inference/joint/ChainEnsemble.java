package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/**
 * Gibbs chains that start from the data's rows. They come in pairs with the same parents, so that a
 * pair's difference measures the error of sampling alone.
 */
final class ChainEnsemble {
  /** The operations in a sweep of one chain from which threads gain more than they cost. */
  private static final double MIN_PARALLEL_COST = 6000;

  private static final int PARALLEL_BATCH_COUNT = 4;

  /** A variable mixes slowly if its standard error is at least this fraction of the largest. */
  private static final double SLOW_ERROR_FRACTION = 0.6;

  private static final int MAX_REPEAT_COUNT = 4;

  private final ColumnSampler sampler;
  private final BlockComponent component;
  private final ComponentData data;
  private final RandomGenerator random;
  private final Engine engine;
  private final int chainCount;

  /** Each chain's weight in a mean, for one batch. */
  private final double[] weights;

  /** The chains of each task. */
  private final List<StateColumns> batches = new ArrayList<>();

  private final List<Task<ChainEnsemble, Boolean>> tasks = new ArrayList<>();

  /** The updates that follow each sweep. */
  private final List<ColumnUpdate> repeats = new ArrayList<>();

  /**
   * The chains exist once they {@link #start}.
   *
   * @param chainCount a multiple of 8
   * @param engine one in this process
   */
  ChainEnsemble(
      ColumnSampler sampler,
      BlockComponent component,
      ComponentData data,
      int chainCount,
      RandomGenerator random,
      Engine engine) {
    this.sampler = sampler;
    this.component = component;
    this.data = data;
    this.chainCount = chainCount;
    this.random = random;
    this.engine = engine;
    boolean isParallel = component.estimateSweepCost() >= MIN_PARALLEL_COST;
    weights = new double[isParallel ? chainCount / PARALLEL_BATCH_COUNT : chainCount];
    Arrays.fill(weights, 1.0 / chainCount);
  }

  int countChains() {
    return chainCount;
  }

  /** The cost of {@link #sweep}, in sweeps of a single chain. */
  double estimateSweepCost() {
    return chainCount
        * (1
            + sampler.partition().estimateGroupCost() / component.estimateSweepCost()
            + (double) repeats.size() / component.ownVariables().length);
  }

  /** Replaces the chains by ones from other rows, and from some more states of the variables. */
  void start(List<double[]> extraStates) {
    double[][] starts = data.drawRows(chainCount / 2, 2);
    for (double[] state : extraStates) {
      int chain = random.nextInt(chainCount);
      for (int variable = 0; variable < state.length; variable++) {
        starts[variable][chain] = state[variable];
      }
    }
    batches.clear();
    for (int from = 0; from < chainCount; from += weights.length) {
      double[][] values = new double[starts.length][];
      for (int variable = 0; variable < values.length; variable++) {
        values[variable] = Arrays.copyOfRange(starts[variable], from, from + weights.length);
      }
      batches.add(new StateColumns(sampler.layout(), values));
    }
    // A variable with a limit needs its parents' statistics to stay within their range.
    if (Arrays.stream(component.adjustable()).noneMatch(component::hasLimit)) {
      IntStream.range(0, component.parentCount()).forEach(this::centerStatistics);
    }
    createTasks();
  }

  /** Where a few coupled variables limit the precision, they get up to half of all updates. */
  void repeatSlowVariables(ChainAverages averages) {
    double threshold = SLOW_ERROR_FRACTION * averages.accuracy().standardError();
    List<ColumnUpdate> slow =
        sampler.findUpdates(
            Arrays.stream(component.adjustable())
                .filter(variable -> averages.accuracy(variable).standardError() >= threshold)
                .toArray());
    int count = component.ownVariables().length / Math.max(1, slow.size());
    for (int i = 0; count > 1 && i < Math.min(MAX_REPEAT_COUNT, count); i++) {
      repeats.addAll(slow);
    }
    createTasks();
  }

  /** The chains' current states. Callers must not modify them. */
  List<StateColumns> batches() {
    return batches;
  }

  void sweep() {
    engine.run("Calibrating", this, tasks, _ -> {});
  }

  /** The statistics' means over the chains' current states. */
  double[] computeMeans(MatchedStatistics statistics) {
    double[] means = new double[statistics.size()];
    for (StateColumns batch : batches) {
      statistics.accumulate(batch, weights, 0, weights.length, means);
    }
    return means;
  }

  private void createTasks() {
    tasks.clear();
    for (StateColumns batch : batches) {
      RandomGenerator stream = Seeds.stream(random.nextLong());
      List<Runnable> updates = new ArrayList<>(List.of(sampler.open(batch, stream)));
      repeats.forEach(update -> updates.add(update.open(batch, stream)));
      tasks.add(_ -> {
        updates.forEach(Runnable::run);
        return true;
      });
    }
  }

  /** Shifts a parent's sampled statistics to the data's means, so that the sample adds no bias. */
  private void centerStatistics(int parent) {
    double[] means = data.means()[parent];
    for (int k = 0; k < means.length; k++) {
      double shift = means[k];
      for (StateColumns batch : batches) {
        shift -= Vectors.dot(batch.getColumn(sampler.model().firstFeature(parent) + k), weights);
      }
      for (StateColumns batch : batches) {
        batch.shiftStatistic(parent, k, shift);
      }
    }
  }
}
