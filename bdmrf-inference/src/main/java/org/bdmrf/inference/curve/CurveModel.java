package org.bdmrf.inference.curve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.selection.StepwiseModel;
import org.bdmrf.inference.selection.TermTest;
import org.bdmrf.inference.solver.NodeTester;
import org.bdmrf.inference.solver.NodeTests;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;
import org.jspecify.annotations.Nullable;

/** Curved links as the terms of a stepwise search, given a linear graph. A pair has at most one. */
final class CurveModel implements StepwiseModel<Link> {
  private final NodewiseProblem problem;
  private final List<NodeFit> linearFits;
  private final Engine engine;

  /** The variables whose bases the workspace's design has, ascending. */
  private final int[] arguments;

  private final Workspace workspace;

  /** By response. */
  private final Map<Integer, NodeTests> nodeTests = new HashMap<>();

  private final SortedSet<Link> links = new TreeSet<>();

  /** By response. They are screened at the first test, which states the minimum z-score. */
  private @Nullable Map<Integer, List<Link>> candidates;

  CurveModel(NodewiseProblem problem, List<NodeFit> linearFits, Engine engine) {
    this.problem = problem;
    this.linearFits = linearFits;
    this.engine = engine;
    Design design = problem.design();
    arguments = CurveScreen.listArguments(design);
    workspace =
        new Workspace(
            design.withPredictors(
                SplineBasis.listColumns(design, arguments, SplineBasis.TEST_KNOTS)),
            problem.workspace().estimator());
  }

  /**
   * By node, the variables whose bases its tests adjust for. Within a block both ends do, since the
   * argument's mean is then not linear in the response either.
   */
  static Map<Integer, SortedSet<Integer>> findPartners(Design design, Collection<Link> links) {
    Map<Integer, SortedSet<Integer>> partners = new TreeMap<>();
    for (Link link : links) {
      partners.computeIfAbsent(link.response(), _ -> new TreeSet<>()).add(link.argument());
      if (link.isWithinBlock(design)) {
        partners.computeIfAbsent(link.argument(), _ -> new TreeSet<>()).add(link.response());
      }
    }
    return partners;
  }

  @Override
  public boolean contains(Link link) {
    return links.contains(link);
  }

  @Override
  public void set(Link link, boolean present) {
    if (present) {
      links.add(link);
    } else {
      links.remove(link);
    }
  }

  @Override
  public int[] getNodes(Link link) {
    return link.isWithinBlock(problem.design())
        ? new int[] {link.argument(), link.response()}
        : new int[] {link.response()};
  }

  @Override
  public List<TermTest<Link>> test(BitSet outdated, double minZScore) {
    if (candidates == null) {
      candidates =
          new CurveScreen(arguments, minZScore)
              .findCandidates(workspace, linearFits, engine).stream()
                  .collect(
                      Collectors.groupingBy(Link::response, TreeMap::new, Collectors.toList()));
    }
    Map<Integer, SortedSet<Integer>> partners = findPartners(problem.design(), links);
    List<Task<Workspace, NodeTests>> tasks = new ArrayList<>();
    candidates.forEach((node, screened) -> {
      if (outdated.get(node)) {
        tasks.add(
            createTask(node, screened, partners.getOrDefault(node, new TreeSet<>()), minZScore));
      }
    });
    engine.run(
        "Testing curves", workspace, tasks, tests -> nodeTests.put(tests.fit().node(), tests));

    // The reverse of a present or stronger link is no second discovery.
    Set<Pair> pairs =
        links.stream().map(Link::toPair).collect(Collectors.toCollection(HashSet::new));
    List<TermTest<Link>> result = new ArrayList<>();
    candidates.values().forEach(screened -> screened.forEach(link -> result.add(toTermTest(link))));
    result.sort(TermTest.<Link>strongestFirst().thenComparing(TermTest::term));
    result.removeIf(test -> !contains(test.term()) && !pairs.add(test.term().toPair()));
    return result;
  }

  private Task<Workspace, NodeTests> createTask(
      int node, List<Link> screened, Set<Integer> partners, double minZScore) {
    Set<Integer> predictors = new TreeSet<>(partners);
    Arrays.stream(linearFits.get(node).predictors()).forEach(predictors::add);
    partners.stream().map(this::findBasis).filter(basis -> basis >= 0).forEach(predictors::add);
    int[] absent =
        screened.stream()
            .mapToInt(Link::argument)
            .filter(v -> !partners.contains(v))
            .map(this::findBasis)
            .toArray();
    NodeTests last = nodeTests.get(node);
    NodeTester.Request request =
        new NodeTester.Request(
            predictors.stream().mapToInt(Integer::intValue).toArray(),
            last == null ? linearFits.get(node) : last.fit(),
            minZScore);
    return shared -> NodeTester.testAppended(shared.matrix(), request, absent);
  }

  /** The predictor that is a variable's basis, or -1 if that has no column. */
  private int findBasis(int variable) {
    int index = Arrays.binarySearch(arguments, variable);
    int basis = problem.design().graph().size() + index;
    return index >= 0 && workspace.design().width(basis) > 0 ? basis : -1;
  }

  private TermTest<Link> toTermTest(Link link) {
    Pair pair = link.toPair();
    int basis = findBasis(link.argument());
    return TermTest.of(
        link,
        Objects.requireNonNull(nodeTests.get(link.response())).root(basis),
        workspace.design().width(basis),
        problem.imputedData().varianceInflation(pair.earlier(), pair.later()),
        Signs.ANY);
  }
}
