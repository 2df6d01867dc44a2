package org.bdmrf.inference.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.inference.solver.NodeTester;
import org.bdmrf.inference.solver.NodeTests;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.numerics.ChiSquare;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;

/**
 * What the tests of edges must allow for once curved links are known.
 *
 * @param bases the columns of each spline basis, over all rows
 * @param arguments the variable of each basis, ascending
 * @param basesByNode the indexes of the bases in each node's regression, ascending
 * @param pValues of the curved pairs, weighted to compare with those of linear tests
 */
public record CurveAdjustment(
    List<double[][]> bases,
    int[] arguments,
    Map<Integer, int[]> basesByNode,
    Map<Pair, Double> pValues) {
  public static final CurveAdjustment NONE =
      new CurveAdjustment(List.of(), new int[0], Map.of(), Map.of());

  /** The same variables with the bases appended. */
  public Workspace extend(Workspace linear) {
    return new Workspace(linear.design().withPredictors(bases), linear.estimator());
  }

  /** A variable, and its basis if that is in a node's regression, in the extended design. */
  public int[] listPredictors(Design design, int node, int variable) {
    int basis = Arrays.binarySearch(arguments, variable);
    return Arrays.binarySearch(basesByNode.getOrDefault(node, new int[0]), basis) < 0
        ? new int[] {variable}
        : new int[] {variable, design.graph().size() + basis};
  }

  /**
   * Tests each request's node given its bases, if it has any. The results are in no fixed order.
   *
   * @param extended from {@link #extend}
   */
  List<NodeTests> testNodes(
      Workspace linear, Workspace extended, List<NodeTester.Request> requests, Engine engine) {
    List<NodeTester.Request> plain = new ArrayList<>();
    List<NodeTester.Request> adjusted = new ArrayList<>();
    int variableCount = linear.design().graph().size();
    for (NodeTester.Request request : requests) {
      int[] own = basesByNode.get(request.start().node());
      if (own == null) {
        plain.add(request);
      } else {
        IntStream appended = Arrays.stream(own).map(index -> variableCount + index);
        int[] predictors = IntStream.concat(Arrays.stream(request.neighbors()), appended).toArray();
        adjusted.add(
            new NodeTester.Request(
                predictors,
                request.start(),
                request.minZScore(),
                request.requested(),
                request.maxExactCount()));
      }
    }
    List<NodeTests> results = new ArrayList<>(testPanels(linear, plain, engine));
    if (!adjusted.isEmpty()) {

      results.addAll(testPanels(extended, adjusted, engine));
    }
    return results;
  }

  /** The stronger of a pair's linear test and its curve's. */
  TermTest<Pair> combine(TermTest<Pair> linear) {
    double pValue = pValues.getOrDefault(linear.term(), 1.0);
    return pValue < linear.pValue()
        ? new TermTest<>(
            linear.term(),
            ChiSquare.computeCriticalZScore(Math.max(pValue, Double.MIN_NORMAL)),
            pValue)
        : linear;
  }

  private static List<NodeTests> testPanels(
      Workspace workspace, List<NodeTester.Request> requests, Engine engine) {
    return workspace.inPanels(
        engine,
        "Testing",
        requests,
        (shared, panel) -> NodeTester.testVariables(shared.matrix(), panel));
  }
}
