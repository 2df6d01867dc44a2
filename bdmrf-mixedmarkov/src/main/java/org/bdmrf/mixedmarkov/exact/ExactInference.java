package org.bdmrf.mixedmarkov.exact;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.elimination.LogSum;
import org.bdmrf.mixedmarkov.elimination.Restriction;
import org.bdmrf.mixedmarkov.elimination.ScoredStates;
import org.bdmrf.mixedmarkov.elimination.StateIterator;
import org.bdmrf.numerics.LogWeights;

/**
 * Exact inference on a factor graph, planned and known to fit. Where a junction tree would exceed
 * the memory, one smaller tree is computed for each assignment of a cutset.
 */
public final class ExactInference {
  private static final long MAX_BYTES = 4L << 30;

  private final FactorGraph graph;
  private final BitSet maximized;
  private final int[] cutset;
  private final EliminationPlan plan;
  private BooleanSupplier stopCondition = () -> false;
  private boolean stopped;

  private ExactInference(
      FactorGraph graph, EliminationOrder order, BitSet maximized, int[] cutset) {
    this.graph = graph;
    this.maximized = maximized;
    this.cutset = cutset;
    FactorGraph conditioned = conditionOn(0).graph();
    plan = EliminationPlan.ofExact(conditioned.sizes(), conditioned.scopes(), order);
  }

  /** The memory that tables may take by default: half of the heap, and at most 4 GiB. */
  public static long getMemoryLimit() {
    return Math.min(MAX_BYTES, Runtime.getRuntime().maxMemory() / 2);
  }

  /**
   * Plans without building any message. Empty if either limit would be exceeded.
   *
   * @param maximized the variables of {@link #findMode}, which the order must eliminate last
   * @param maxWork in cell visits
   */
  public static Optional<ExactInference> plan(
      FactorGraph graph,
      EliminationOrder order,
      BitSet maximized,
      Storage storage,
      long maxBytes,
      double maxWork) {
    return new CutsetSelector(graph, order, storage)
        .selectCutset(maximized, maxBytes, maxWork)
        .map(cutset -> new ExactInference(graph, order, maximized, cutset));
  }

  /** Runs a query other than a draw. Empty if the condition, tested between buckets, stops it. */
  public <T> Optional<T> runUnless(BooleanSupplier condition, Function<ExactInference, T> query) {
    stopCondition = condition;
    return Optional.of(query.apply(this)).filter(_ -> !stopped);
  }

  /** The number of trees that a query computes. */
  public int countAssignments() {
    return (int) StateIterator.countCells(cutset, graph.sizes());
  }

  /** The cell visits of one pass over all the trees. */
  public double estimateWork() {
    return countAssignments() * plan.cost();
  }

  /** Needs {@link Storage#PENDING_MESSAGES}. */
  public double computeLogPartition() {
    return Arrays.stream(computeLogTotals()).reduce(Double.NEGATIVE_INFINITY, LogSum::add);
  }

  /** The probability of each cell of each table; empty if every weight is 0. */
  public Optional<double[][]> computeProbabilities() {
    double[][] mixture = new double[graph.scopes().length][];
    Arrays.setAll(mixture, table -> new double[graph.logTables()[table].length]);
    double logTotal = Double.NEGATIVE_INFINITY;
    for (int assignment = 0; assignment < countAssignments() && !stopped; assignment++) {
      logTotal = addToMixture(conditionOn(assignment), mixture, logTotal);
    }
    return logTotal == Double.NEGATIVE_INFINITY ? Optional.empty() : Optional.of(mixture);
  }

  /** The best states of the maximized variables, with the others summed. */
  public ScoredStates findMode() {
    if (maximized.isEmpty()) {
      return new ScoredStates(new int[graph.sizes().length], computeLogPartition());
    }
    return streamAssignments()
        .mapToObj(this::conditionOn)
        .flatMap(restriction ->
            buildTree(restriction)
                .map(tree ->
                    new ScoredStates(restriction.expandStates(tree.findMode()), tree.logTotal()))
                .stream())
        .reduce(ScoredStates::selectBetter)
        .orElse(new ScoredStates(new int[0], Double.NaN));
  }

  /** Independent draws, each passed through a decoder; none if every weight is 0. */
  public List<int[]> drawSamples(int count, RandomGenerator random, UnaryOperator<int[]> decoder) {
    int[] assignments = new int[count];
    if (cutset.length > 0) {
      double[] weights = computeLogTotals();
      double total = LogWeights.exponentiate(weights, weights.length);
      Arrays.setAll(assignments, _ -> LogWeights.drawExponentiated(weights, total, random));
    }
    int[][] draws = new int[count][];
    for (int assignment : Arrays.stream(assignments).distinct().toArray()) {
      if (!drawGiven(assignment, assignments, random, decoder, draws)) {
        return List.of();
      }
    }
    return Arrays.asList(draws);
  }

  private boolean drawGiven(
      int assignment,
      int[] assignments,
      RandomGenerator random,
      UnaryOperator<int[]> decoder,
      int[][] draws) {
    Restriction restriction = conditionOn(assignment);
    BucketTree tree = buildTree(restriction).orElseThrow();
    boolean possible = tree.logTotal() > Double.NEGATIVE_INFINITY;
    for (int draw = 0; possible && draw < draws.length; draw++) {
      if (assignments[draw] == assignment) {
        draws[draw] = decoder.apply(restriction.expandStates(tree.draw(random)));
      }
    }
    return possible;
  }

  /** Returns the log of the mixture's new total weight. */
  private double addToMixture(Restriction restriction, double[][] mixture, double logTotal) {
    Optional<BucketTree> tree =
        buildTree(restriction).filter(built -> built.logTotal() > Double.NEGATIVE_INFINITY);
    Optional<double[][]> probabilities =
        tree.flatMap(built -> built.computeProbabilities(this::shouldStop));
    if (probabilities.isEmpty()) {
      return logTotal;
    }
    double logWeight = tree.orElseThrow().logTotal();
    double logSum = LogSum.add(logTotal, logWeight);
    double oldFraction = Math.exp(logTotal - logSum);
    double newFraction = Math.exp(logWeight - logSum);
    for (int table = 0; table < mixture.length; table++) {
      double[] added = restriction.expandProbabilities(table, probabilities.get()[table]);
      for (int cell = 0; cell < added.length; cell++) {
        mixture[table][cell] = oldFraction * mixture[table][cell] + newFraction * added[cell];
      }
    }
    return logSum;
  }

  private double[] computeLogTotals() {
    return streamAssignments()
        .mapToObj(assignment -> conditionOn(assignment).graph().logTables())
        .mapToDouble(tables -> BucketTree.computeLogPartition(plan, tables, this::shouldStop))
        .toArray();
  }

  private Optional<BucketTree> buildTree(Restriction restriction) {
    BucketTree tree = new BucketTree(plan, restriction.graph().logTables(), maximized);
    return tree.passForward(this::shouldStop) ? Optional.of(tree) : Optional.empty();
  }

  private IntStream streamAssignments() {
    return IntStream.range(0, countAssignments()).takeWhile(_ -> !stopped);
  }

  private boolean shouldStop() {
    stopped = stopped || stopCondition.getAsBoolean();
    return stopped;
  }

  private Restriction conditionOn(int assignment) {
    int[] states = new int[graph.sizes().length];
    Arrays.fill(states, FactorGraph.FREE);
    int remainder = assignment;
    for (int variable : cutset) {
      states[variable] = remainder % graph.sizes()[variable];
      remainder /= graph.sizes()[variable];
    }
    return graph.condition(states);
  }
}
