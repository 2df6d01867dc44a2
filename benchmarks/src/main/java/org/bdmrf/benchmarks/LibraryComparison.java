package org.bdmrf.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.DoubleSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.BinomialDistribution;
import org.apache.commons.math3.distribution.GammaDistribution;
import org.apache.commons.math3.distribution.PoissonDistribution;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.random.Well19937c;
import org.apache.commons.math3.util.MathArrays;
import org.apache.commons.numbers.gamma.LogGamma;
import org.bdmrf.inference.network.Centrality;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.numerics.LogFactorial;
import org.bdmrf.numerics.MinimumEigenvalue;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.SkylineCholesky;
import org.bdmrf.numerics.SparseSymmetric;
import org.bdmrf.numerics.UnionFind;
import org.bdmrf.numerics.Variates;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Engine;
import org.jgrapht.Graph;
import org.jgrapht.alg.clustering.GreedyModularityAlgorithm;
import org.jgrapht.alg.scoring.BetweennessCentrality;
import org.jgrapht.graph.DefaultWeightedEdge;
import org.jgrapht.graph.SimpleWeightedGraph;

/** The CPU time of a library's routine over that of the hand-written one, both warm. */
final class LibraryComparison implements Comparison {
  private static final int SIZE = 400;
  private static final long WARM_UP_NANOS = 250_000_000;
  private static final long MEASUREMENT_NANOS = 100_000_000;

  private final RandomGenerator random = new SplittableRandom(1);

  /** Results are added here, so that the JIT cannot remove the calls. */
  @SuppressWarnings("UnusedVariable")
  private double sink;

  @Override
  public String name() {
    return "libraries";
  }

  @Override
  public void run(BenchmarkReport report) {
    compareGraphRoutines(report);
    compareLinearAlgebra(report);
    compareVariates(report);
  }

  private void compareGraphRoutines(BenchmarkReport report) {
    Graph<Integer, DefaultWeightedEdge> graph =
        new SimpleWeightedGraph<>(DefaultWeightedEdge.class);
    List<Integer> nodes = IntStream.range(0, SIZE).boxed().toList();
    nodes.forEach(graph::addVertex);
    List<Edge> edges = new ArrayList<>();
    while (edges.size() < 3 * SIZE) {
      int from = random.nextInt(SIZE);
      int to = random.nextInt(SIZE);
      if (from != to && !graph.containsEdge(from, to)) {
        double strength = random.nextDouble(0.05, 0.5);
        graph.setEdgeWeight(graph.addEdge(from, to), 1 / strength);
        edges.add(new Edge("v" + from, "v" + to, false, strength, strength, true, Double.NaN));
      }
    }
    Network network = new Network(nodes.stream().map(node -> "v" + node).toList(), edges);
    Grouping groups = Grouping.communities(network);
    compare(
        report,
        "betweenness: JGraphT",
        () -> Centrality.of(network, groups, Engine.sequential()).values(Measure.BETWEENNESS)[0],
        () -> new BetweennessCentrality<>(graph).getVertexScore(0));
    compare(
        report,
        "communities: JGraphT's greedy modularity",
        () -> Grouping.communities(network).labels().size(),
        () -> new GreedyModularityAlgorithm<>(graph).getClustering().getNumberClusters());
    compare(
        report,
        "union-find: JGraphT",
        () -> {
          UnionFind sets = new UnionFind();
          for (int edge = 0; edge < edges.size(); edge++) {
            sets.union(network.from(edge), network.to(edge));
          }
          return sets.partition(nodes, node -> node).size();
        },
        () -> {
          var sets = new org.jgrapht.alg.util.UnionFind<>(new HashSet<>(nodes));
          for (int edge = 0; edge < edges.size(); edge++) {
            sets.union(network.from(edge), network.to(edge));
          }
          return nodes.stream().collect(Collectors.groupingBy(sets::find)).size();
        });
  }

  private void compareLinearAlgebra(BenchmarkReport report) {
    double[] diagonal = random.doubles(SIZE, 2, 3).toArray();
    double[] entries = random.doubles(SIZE - 1, -1, 1).toArray();
    SparseSymmetric chain =
        new SparseSymmetric(
            diagonal,
            IntStream.range(1, SIZE).toArray(),
            IntStream.range(0, SIZE - 1).toArray(),
            entries);
    RealMatrix matrix = new Array2DRowRealMatrix(SIZE, SIZE);
    for (int i = 0; i < SIZE; i++) {
      matrix.setEntry(i, i, diagonal[i]);
      if (i > 0) {
        matrix.setEntry(i, i - 1, entries[i - 1]);
        matrix.setEntry(i - 1, i, entries[i - 1]);
      }
    }
    ArrayRealVector vector = new ArrayRealVector(diagonal);
    compare(
        report,
        "dot product: Commons Math",
        repeat(() -> Vectors.dot(diagonal, diagonal)),
        repeat(() -> vector.dotProduct(vector)));
    RealMatrix hessian = matrix.getSubMatrix(0, 49, 0, 49);
    double[] scores = Arrays.copyOf(diagonal, 50);
    compare(
        report,
        "dense Cholesky: Commons Math",
        () -> new RegularizedCholesky(hessian.getData()).solve(scores)[0],
        () ->
            new CholeskyDecomposition(hessian)
                .getSolver()
                .solve(new ArrayRealVector(scores))
                .getEntry(0));
    compare(
        report,
        "skyline Cholesky: Commons Math",
        () -> SkylineCholesky.of(chain).orElseThrow().logDeterminant(),
        () -> new CholeskyDecomposition(matrix).getDeterminant());
    compare(
        report,
        "minimum eigenvalue: Commons Math",
        () -> MinimumEigenvalue.of(chain).estimate(),
        () -> new EigenDecomposition(matrix).getRealEigenvalue(SIZE - 1));
  }

  /** The parameters change with every draw, as they do in a Gibbs sampler. */
  private void compareVariates(BenchmarkReport report) {
    Well19937c generator = new Well19937c(1);
    compare(
        report,
        "Poisson variate: Commons Math",
        repeat(() -> Variates.drawPoisson(random.nextDouble(1, 30), random)),
        repeat(() ->
            new PoissonDistribution(generator, random.nextDouble(1, 30), 1e-12, 1000).sample()));
    compare(
        report,
        "gamma variate: Commons Math",
        repeat(() -> Variates.drawGamma(random.nextDouble(1, 30), random)),
        repeat(() -> new GammaDistribution(generator, random.nextDouble(1, 30), 1).sample()));
    compare(
        report,
        "binomial variate: Commons Math",
        repeat(() -> Variates.drawBinomial(random.nextInt(1, 100), 0.3, random)),
        repeat(() -> new BinomialDistribution(generator, random.nextInt(1, 100), 0.3).sample()));
    compare(
        report,
        "permutation: Commons Math",
        () -> Variates.drawPermutation(SIZE, random)[0],
        () -> {
          int[] order = MathArrays.natural(SIZE);
          MathArrays.shuffle(order, generator);
          return order[0];
        });
    compare(
        report,
        "log factorial: Commons Numbers",
        repeat(() -> LogFactorial.of(random.nextInt(500))),
        repeat(() -> LogGamma.value(random.nextInt(500) + 1)));
  }

  /** Batches a call that is shorter than reading the clock. */
  private static DoubleSupplier repeat(DoubleSupplier call) {
    return () -> {
      double sum = 0;
      for (int i = 0; i < 200; i++) {
        sum += call.getAsDouble();
      }
      return sum;
    };
  }

  private void compare(
      BenchmarkReport report, String name, DoubleSupplier ours, DoubleSupplier library) {
    measureNanos(ours, WARM_UP_NANOS);
    measureNanos(library, WARM_UP_NANOS);
    double ratio = measureNanos(library, MEASUREMENT_NANOS) / measureNanos(ours, MEASUREMENT_NANOS);
    report.figure(name, ratio, "times our CPU time");
  }

  /** The mean CPU time of a call. */
  private double measureNanos(DoubleSupplier call, long duration) {
    ThreadMXBean clock = ManagementFactory.getThreadMXBean();
    long start = clock.getCurrentThreadCpuTime();
    long elapsed = 0;
    int callCount = 0;
    for (int batchSize = 1; elapsed < duration; batchSize = callCount / 4 + 1) {
      for (int i = 0; i < batchSize; i++) {
        sink += call.getAsDouble();
      }
      callCount += batchSize;
      elapsed = clock.getCurrentThreadCpuTime() - start;
    }
    return (double) elapsed / callCount;
  }
}
