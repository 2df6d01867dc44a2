package org.bdmrf.inference.selection;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.solver.NodeTester;
import org.bdmrf.inference.solver.NodeTests;
import org.bdmrf.inference.solver.Refit;
import org.bdmrf.inference.solver.ScreeningPenalty;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.numerics.ChiSquare;
import org.bdmrf.selection.EdgeRule;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;

/**
 * The edges of a graph as the terms of a stepwise search. Its predictors are the design's columns.
 */
final class PairwiseModel implements StepwiseModel<Pair> {

  /** For each node. A sandwich for each weak pair would cost more than the whole search. */
  private static final int MAX_EXACT_RETESTS = 24;

  private final NodewiseProblem problem;
  private final Design design;
  private final Engine engine;
  private final WorkingGraph graph;
  private final NodeTests[] nodeTests;

  /**
   * The nodes of many levels whose candidate edges are all undirected. The other end's regression
   * tests the same hypothesis at a small part of the cost, so it alone does.
   */
  private final BitSet untestedNodes = new BitSet();

  private CurveAdjustment curves = CurveAdjustment.NONE;
  private Workspace curvedWorkspace;

  /**
   * Starts from the graph of a penalized fit.
   *
   * @param minZScore that an edge will need. A lighter penalty would admit noise, which takes the
   *     search many iterations to remove
   */
  PairwiseModel(NodewiseProblem problem, double minZScore, Engine engine) {
    this.problem = problem;
    this.engine = engine;
    design = problem.design();
    curvedWorkspace = problem.workspace();
    graph = new WorkingGraph(design);
    nodeTests = new NodeTests[design.graph().size()];
    double lambda =
        Math.max(ScreeningPenalty.of(design).lambda(), minZScore / Math.sqrt(design.sampleSize()));
    Penalty penalty = new Penalty(lambda, lambda);
    for (int node = 0; node < nodeTests.length; node++) {
      untestedNodes.set(
          node, Refit.hasManyLevels(design, node) && !problem.hasCandidateParent(node));
    }
    List<NodeFit> fits =
        problem
            .workspace()
            .fitSome(engine, "Screening", node -> !untestedNodes.get(node), _ -> penalty);
    fits.forEach(fit ->
        nodeTests[fit.node()] =
            new NodeTests(fit, new int[0], new float[0], new float[0], new float[0]));
    // An edge that cannot exist is never tested, so a plugin's proposal of one would stay.
    NeighborhoodUnion.edges(design.graph(), fits, EdgeRule.OR).stream()
        .filter(pair -> design.signs(pair.later(), pair.earlier()) != Signs.NEITHER)
        .forEach(pair -> set(pair, true));
  }

  @Override
  public boolean contains(Pair pair) {
    return graph.contains(pair);
  }

  @Override
  public void set(Pair pair, boolean present) {
    graph.set(pair, present);
  }

  @Override
  public int[] getNodes(Pair pair) {
    return graph.getNodes(pair);
  }

  @Override
  public List<TermTest<Pair>> test(BitSet outdated, double minZScore) {
    updateNodeTests(outdated, minZScore, Set.of(), Integer.MAX_VALUE);
    List<TermTest<Pair>> tests = new ArrayList<>();
    for (Pair pair : graph.listEdges()) {
      if (problem.isCandidate(pair.earlier(), pair.later())) {
        tests.add(combineTests(pair));
      }
    }
    for (Pair pair : listPairs(minZScore, pair -> !contains(pair))) {
      tests.add(combineTests(pair));
    }
    tests.sort(TermTest.<Pair>strongestFirst().thenComparing(TermTest::term));
    return tests;
  }

  /**
   * Tests all nodes again, and returns the tests of the included pairs and of the candidates that
   * reach a z-score.
   */
  List<TermTest<Pair>> retest(Set<Pair> included, double minZScore) {

    BitSet nodes = new BitSet();
    nodes.set(0, nodeTests.length);
    // An end lists its tests down to 1 below its minimum, which is more than the two ends differ.
    updateNodeTests(nodes, minZScore == 0 ? 0 : minZScore + 0.3, included, MAX_EXACT_RETESTS);
    List<TermTest<Pair>> tests =
        new ArrayList<>(included.stream().map(this::combineTests).toList());

    Predicate<Pair> reachesZScore =
        pair -> ChiSquare.toZScore(averageRoots(pair), countDegreesOfFreedom(pair)) >= minZScore;
    for (Pair pair : minZScore == 0 ? listAllPairs() : listPairs(minZScore, reachesZScore)) {
      if (!included.contains(pair)) {
        tests.add(combineTests(pair));
      }
    }
    return tests;
  }

  /** The mean over the ends that test a pair. */
  private double averageRoots(Pair pair) {
    int[] ends = getTestingEnds(pair);
    double sum = 0;
    for (int end : ends) {
      sum += nodeTests[end].root(pair.earlier() + pair.later() - end);
    }
    return sum / ends.length;
  }

  private int[] getTestingEnds(Pair pair) {
    int[] ends = getNodes(pair);
    if (ends.length == 1 || !(untestedNodes.get(ends[0]) || untestedNodes.get(ends[1]))) {
      return ends;
    }
    return new int[] {untestedNodes.get(ends[0]) ? ends[1] : ends[0]};
  }

  /** The candidates that reach a z-score at either end, and pass a filter. */
  private List<Pair> listPairs(double minZScore, Predicate<Pair> filter) {
    List<Pair> pairs = new ArrayList<>();
    for (int node = 0; node < nodeTests.length; node++) {
      addPairs(node, minZScore, filter, pairs);
    }
    return pairs;
  }

  /** A pair that reaches the z-score at both ends is added for the later one. */
  private void addPairs(int node, double minZScore, Predicate<Pair> filter, List<Pair> pairs) {
    int[] tested = nodeTests[node].tested();
    float[] roots = nodeTests[node].roots();
    for (int i = 0; i < tested.length; i++) {
      int other = tested[i];
      int degreesOfFreedom = design.width(node) * design.width(other);
      if (ChiSquare.toZScore(roots[i], degreesOfFreedom) >= minZScore
          && (other < node
              || ChiSquare.toZScore(nodeTests[other].root(node), degreesOfFreedom) < minZScore)) {
        Pair pair = Pair.of(node, other);
        if (filter.test(pair) && problem.isCandidate(pair.earlier(), pair.later())) {
          pairs.add(pair);
        }
      }
    }
  }

  private List<Pair> listAllPairs() {
    List<Pair> pairs = new ArrayList<>();
    for (int later = 0; later < nodeTests.length; later++) {
      for (int earlier = 0; earlier < later; earlier++) {
        if (problem.isCandidate(earlier, later)) {
          pairs.add(new Pair(earlier, later));
        }
      }
    }
    return pairs;
  }

  private int countDegreesOfFreedom(Pair pair) {
    return design.width(pair.earlier()) * design.width(pair.later());
  }

  /** Adds the curved pairs, and adjusts all later tests for them. Returns the changed nodes. */
  BitSet adjustFor(CurveAdjustment adjustment) {
    curves = adjustment;
    curvedWorkspace = adjustment.extend(problem.workspace());
    adjustment.pValues().keySet().forEach(pair -> set(pair, true));
    BitSet changed = new BitSet();
    adjustment.basesByNode().keySet().forEach(changed::set);
    return changed;
  }

  WorkingGraph getGraph() {
    return graph;
  }

  /** The maximum-likelihood fits on the present edges. */
  List<NodeFit> refit() {
    return graph.refit(problem.workspace(), node -> nodeTests[node].fit(), engine);
  }

  private void updateNodeTests(
      BitSet nodes, double minZScore, Set<Pair> included, int maxExactCount) {
    WorkingGraph requested = new WorkingGraph(design, _ -> new int[0]);
    included.forEach(pair -> requested.set(pair, true));
    List<NodeTester.Request> requests =
        nodes.stream()
            .filter(node -> design.width(node) > 0 && !design.graph().isCovariate(node))
            .filter(node -> !untestedNodes.get(node))
            .mapToObj(node ->
                new NodeTester.Request(
                    graph.getPredictors(node),
                    nodeTests[node].fit(),
                    minZScore,
                    requested.getPredictors(node),
                    maxExactCount))
            .toList();
    curves
        .testNodes(problem.workspace(), curvedWorkspace, requests, engine)
        .forEach(tests -> nodeTests[tests.fit().node()] = tests);
  }

  private TermTest<Pair> combineTests(Pair pair) {
    int earlier = pair.earlier();
    int later = pair.later();
    return curves.combine(
        TermTest.of(
            pair,
            averageRoots(pair),
            countDegreesOfFreedom(pair),
            problem.imputedData().varianceInflation(earlier, later),
            design.signs(later, earlier)));
  }

  /** A test with the standard error that it implies. */
  PairTests.PairTest toPairTest(TermTest<Pair> test) {
    Pair pair = test.term();
    int[] ends = getTestingEnds(pair);
    double standardError = 0;
    for (int end : ends) {
      int other = pair.earlier() + pair.later() - end;
      int columnCount = nodeTests[end].fit().coefficients().length / design.width(end);
      double residualCount = Math.max(1, design.sampleSize() - columnCount - 1);

      standardError +=
          Math.sqrt(nodeTests[end].varianceInflation(other) / residualCount) / ends.length;
    }
    double ratio = Math.sqrt(problem.imputedData().varianceInflation(pair.earlier(), pair.later()));
    // Under independence the two ends' roots have this correlation, so their mean varies less than
    // either.
    double correlation =
        Math.sqrt(
            nodeTests[pair.later()].varianceRatio(pair.earlier())
                * nodeTests[pair.earlier()].varianceRatio(pair.later()));
    double pValue =
        correlation < 1 && test.pValue() < 1
            ? ChiSquare.computeTailProbability(test.zScore() / Math.sqrt((1 + correlation) / 2), 1)
                / (design.signs(pair.later(), pair.earlier()) == Signs.ANY ? 1 : 2)
            : test.pValue();
    return new PairTests.PairTest(
        pair, averageRoots(pair) / ratio, standardError * ratio, pValue, test.pValue());
  }
}
