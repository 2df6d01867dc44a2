package org.bdmrf.inference.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.numerics.ChiSquare;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;

/** A finished search at a false discovery rate, whose tests can be extended to all pairs. */
public final class EdgeSearch {
  private record RankedTest(TermTest<Pair> key, PairTests.PairTest test) {}

  private final NodewiseProblem problem;
  private final PairwiseModel model;
  private final StepwiseSearch<Pair> search;
  private final StepwiseSearch.Result<Pair> result;
  private final SelectedGraph graph;
  private final double rate;

  EdgeSearch(
      NodewiseProblem problem,
      PairwiseModel model,
      StepwiseSearch<Pair> search,
      StepwiseSearch.Result<Pair> result,
      SelectedGraph graph,
      double rate) {
    this.problem = problem;
    this.model = model;
    this.search = search;
    this.result = result;
    this.graph = graph;
    this.rate = rate;
  }

  public NodewiseProblem problem() {
    return problem;
  }

  public SelectedGraph graph() {
    return graph;
  }

  /** Continues the search given some curves. This object must not be used afterward. */
  public EdgeSearch resume(CurveAdjustment curves) {
    StepwiseSearch.Result<Pair> adjusted =
        search.resume(rate, FdrSelector.MAX_EDGES_PER_NODE, model.adjustFor(curves));
    return FdrSelector.summarize(problem, model, search, adjusted, rate);
  }

  /**
   * Tests about the {@code maxPairCount} pairs with most evidence. A pair that the search judged
   * keeps its p-value.
   *
   * @param included pairs that are tested whatever their evidence
   */
  public PairTests testPairs(Set<Pair> included, int maxPairCount) {
    long candidateCount = Arrays.stream(problem.countCandidatesByKind()).sum();
    double minZScore =
        candidateCount <= maxPairCount
            ? 0
            : ChiSquare.computeCriticalZScore(Math.max(1.0, maxPairCount) / candidateCount);
    Map<Pair, TermTest<Pair>> judged = new HashMap<>();
    for (int rank = 0; rank < result.tests().size(); rank++) {
      TermTest<Pair> test = result.tests().get(rank);
      // A stricter rate has removed edges that the tests were adjusted for.
      model.set(test.term(), result.qValues()[rank] <= result.adjustmentRate());
      judged.put(test.term(), test);
    }

    // Converted before they are sorted, while consecutive pairs still share a node's results.
    List<RankedTest> tests = new ArrayList<>();
    for (TermTest<Pair> retested : model.retest(included, minZScore)) {
      TermTest<Pair> test = judged.getOrDefault(retested.term(), retested);
      tests.add(new RankedTest(test, model.toPairTest(test)));
    }
    Comparator<TermTest<Pair>> order =
        TermTest.<Pair>strongestFirst().thenComparing(TermTest::term);
    tests.sort((a, b) -> order.compare(a.key(), b.key()));
    return new PairTests(tests.stream().map(RankedTest::test).toList(), minZScore, candidateCount);
  }
}
