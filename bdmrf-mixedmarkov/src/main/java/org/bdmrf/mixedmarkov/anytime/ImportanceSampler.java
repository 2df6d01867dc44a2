package org.bdmrf.mixedmarkov.anytime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.constraint.ArcConsistency;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.field.ReducedField;
import org.bdmrf.numerics.LogWeights;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/**
 * Sequential importance sampling with resampling, guided by a mini-bucket tree. Each particle draws
 * each variable in proportion to the exponential of its residuals, among the states that constraint
 * propagation leaves, and its weight is multiplied by the normalizer. A run's mean weight, times
 * the tree's bound, is unbiased for the partition function.
 */
final class ImportanceSampler {
  /** Runs between two looks at the budget. It does not depend on the number of threads. */
  private static final int RUNS_PER_STEP = 8;

  /** Particles are resampled when their effective size falls below this fraction. */
  private static final double RESAMPLING_THRESHOLD = 0.5;

  /** The measured cost of drawing one variable, in cell visits. */
  private static final int VARIABLE_WORK = 35;

  private final ReducedField field;
  private final int[] sizes;
  private final int[] order;
  private final int[] marginalSizes;
  private final ArcConsistency constraints;
  private final long seed;
  private final Engine engine;
  private long runCount;

  /**
   * An estimate of the log partition, and of the requested marginals, from one set of particles.
   */
  record Run(double logWeight, double[][] marginals, double work) {}

  private record Particle(int[] states, ArcConsistency domains) {}

  /** Takes the number of states of each of the model's variables, or none for no marginals. */
  ImportanceSampler(
      ReducedField field, EliminationOrder order, int[] marginalSizes, long seed, Engine engine) {
    this.field = field;
    this.order = order.listReversed();
    this.marginalSizes = marginalSizes;
    this.seed = seed;
    this.engine = engine.localWithoutProgress();
    sizes = field.graph().sizes();
    constraints = new ArcConsistency(field.graph());
  }

  WeightedSample createSample() {
    return new WeightedSample(marginalSizes);
  }

  /** Adds a few independent runs to a sample, and returns the work done. */
  double extendSample(BucketTree tree, int particleCount, WeightedSample sample) {
    BitSet inexact = tree.findInexactVariables();
    // The others change no weight, so they come last, and only if marginals need them.
    int[] variables =
        IntStream.concat(
                Arrays.stream(order).filter(inexact::get),
                Arrays.stream(order).filter(v -> marginalSizes.length > 0 && !inexact.get(v)))
            .toArray();
    List<Task<ImportanceSampler, Run>> tasks = new ArrayList<>();
    for (int i = 0; i < RUNS_PER_STEP; i++) {
      RandomGenerator random = Seeds.stream(seed, runCount++);
      tasks.add(sampler -> sampler.runParticles(tree, variables, particleCount, random));
    }
    List<Run> runs = engine.map("Sampling", this, tasks);
    runs.forEach(sample::add);
    return runs.stream().mapToDouble(Run::work).sum();
  }

  private Run runParticles(BucketTree tree, int[] variables, int count, RandomGenerator random) {
    ArcConsistency initial = constraints.copyForThread();
    Particle[] particles = new Particle[count];
    Arrays.setAll(particles, _ -> new Particle(new int[sizes.length], initial.copy()));
    double[] row = new double[Arrays.stream(sizes).max().orElse(0)];
    double[] weights = new double[count];
    Arrays.fill(weights, 1.0 / count);
    double logWeight = tree.logTotal();
    double work = (double) count * (VARIABLE_WORK + Arrays.stream(sizes).sum());
    for (int i = 0; i < variables.length && logWeight > Double.NEGATIVE_INFINITY; i++) {
      if (Vectors.dot(weights, weights) * count * RESAMPLING_THRESHOLD > 1) {
        resample(particles, weights, random);
      }
      for (int p = 0; p < count; p++) {
        ArcConsistency domains = particles[p].domains;
        long previousWork = domains.work();
        weights[p] =
            weights[p] == 0
                ? Double.NEGATIVE_INFINITY
                : Math.log(weights[p]) + drawState(tree, variables[i], particles[p], row, random);
        work += VARIABLE_WORK + domains.work() - previousWork;
      }
      logWeight += LogWeights.normalize(weights);
    }
    return new Run(
        logWeight,
        computeMarginals(
            logWeight > Double.NEGATIVE_INFINITY ? particles : new Particle[0], weights),
        work);
  }

  /** Returns the log of the normalizer; negative infinity at a dead end. */
  private double drawState(
      BucketTree tree, int variable, Particle particle, double[] row, RandomGenerator random) {
    int size = sizes[variable];
    tree.computeResiduals(variable, particle.states, row);
    for (int state = 0; state < size; state++) {
      if (!particle.domains.isPossible(variable, state)) {
        row[state] = Double.NEGATIVE_INFINITY;
      }
    }
    double maximum = row[LogWeights.argMax(row, size)];
    double total = LogWeights.exponentiate(row, size);
    int state = LogWeights.drawExponentiated(row, total, random);
    particle.states[variable] = state;
    return maximum > Double.NEGATIVE_INFINITY && particle.domains.assignState(variable, state)
        ? maximum + Math.log(total)
        : Double.NEGATIVE_INFINITY;
  }

  /** Systematic resampling. A particle's first copy is the particle itself. */
  private static void resample(Particle[] particles, double[] weights, RandomGenerator random) {
    Particle[] parents = particles.clone();
    double offset = random.nextDouble();
    double cumulative = 0;
    int next = 0;
    for (int p = 0; p < parents.length; p++) {
      cumulative += weights[p] * parents.length;
      for (int first = next; next < parents.length && next + offset < cumulative; next++) {
        particles[next] =
            next == first
                ? parents[p]
                : new Particle(parents[p].states.clone(), parents[p].domains.copy());
      }
    }
    // Rounding can leave the last index unfilled.
    Arrays.fill(weights, 0, next, 1.0 / next);
    Arrays.fill(weights, next, weights.length, 0);
  }

  private double[][] computeMarginals(Particle[] particles, double[] weights) {
    double[][] marginals = WeightedSample.createTables(marginalSizes);
    for (int p = 0; p < particles.length && marginals.length > 0; p++) {
      if (weights[p] > 0) {
        int[] states = field.decode(particles[p].states);
        for (int variable = 0; variable < marginals.length; variable++) {

          marginals[variable][states[variable]] += weights[p];
        }
      }
    }
    return marginals;
  }
}
