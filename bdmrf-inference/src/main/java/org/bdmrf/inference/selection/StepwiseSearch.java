package org.bdmrf.inference.selection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.numerics.ChiSquare;

/**
 * Removes the terms that fail at a false discovery rate and adds those that pass, until a model
 * agrees with its own tests. The final tests are thus conditional on real terms only.
 */
public final class StepwiseSearch<T> {
  /**
   * Terms up to this q-value are adjusted for even under a stricter rate, so that they do not
   * confound.
   */
  private static final double MIN_ADJUSTMENT_RATE = 0.05;

  private static final int INITIAL_TERMS_PER_NODE = 2;

  /** Among fewer terms, the number that pass is too noisy to show that no more would. */
  private static final int MIN_CAPACITY = 500;

  /** The capacity stays above the first multiple of the passing terms, by growing to the second. */
  private static final double MIN_CAPACITY_RATIO = 1.5;

  private static final double GROWN_CAPACITY_RATIO = 2.5;

  private static final int MAX_ITERATIONS = 60;
  private static final int MAX_ADDITIONS_PER_NODE = 2;

  /**
   * A term that has been added this often is cycling: it passes outside the model and fails inside.
   * It stays out of the search, and is judged by the weaker of those tests.
   */
  private static final int MAX_ADDITIONS_PER_TERM = 2;

  /**
   * The outcome of a search.
   *
   * @param selected the terms that pass, with their q-values, strongest first
   * @param tests the final tests, strongest first
   * @param qValues one for each test, exact up to the adjustment rate
   */
  public record Result<T>(
      Map<T, Double> selected, List<TermTest<T>> tests, double[] qValues, double adjustmentRate) {}

  private final StepwiseModel<T> model;
  private final int nodeCount;
  private final double hypothesisCount;
  private double capacity = Double.POSITIVE_INFINITY;
  private final Map<T, Integer> additionCounts = new HashMap<>();
  private final Map<T, TermTest<T>> failedTests = new HashMap<>();

  /** A search among {@code hypothesisCount} possible terms, from the model's present ones. */
  public StepwiseSearch(StepwiseModel<T> model, int nodeCount, double hypothesisCount) {
    this.model = model;
    this.nodeCount = nodeCount;
    this.hypothesisCount = Math.max(1, hypothesisCount);
  }

  /**
   * Leaves the model with the selected terms.
   *
   * @param maxTermsPerNode tests are exact for p-values that could pass with this many terms per
   *     node
   */
  public Result<T> run(double rate, int maxTermsPerNode) {
    BitSet allNodes = new BitSet();
    allNodes.set(0, nodeCount);
    return resume(rate, maxTermsPerNode, allNodes);
  }

  /**
   * The same, but tests are exact only for the p-values that could pass among a capacity of terms,
   * which grows with those that do. The model must accept a falling minimum z-score.
   */
  Result<T> runWithGrowingCapacity(double rate, int maxTermsPerNode) {
    capacity = computeInitialCapacity(nodeCount);
    return run(rate, maxTermsPerNode);
  }

  /** The z-score that a term needs at the initial capacity, if the rate is the usual one. */
  static double computeInitialZScore(int nodeCount, double hypothesisCount) {
    return ChiSquare.computeCriticalZScore(
        MIN_ADJUSTMENT_RATE * Math.min(1, computeInitialCapacity(nodeCount) / hypothesisCount));
  }

  private static double computeInitialCapacity(int nodeCount) {
    return Math.max(MIN_CAPACITY, INITIAL_TERMS_PER_NODE * nodeCount);
  }

  /** Continues a finished search, after the regressions of some nodes have changed. */
  Result<T> resume(double rate, int maxTermsPerNode, BitSet changedNodes) {
    double adjustmentRate = Math.max(rate, MIN_ADJUSTMENT_RATE);
    double maxTermCount = Math.min(hypothesisCount, (double) maxTermsPerNode * nodeCount);

    BitSet outdated = changedNodes;
    for (int iteration = 1; ; iteration++) {
      double maxPValue = adjustmentRate * Math.min(capacity, maxTermCount) / hypothesisCount;
      List<TermTest<T>> tests =
          new ArrayList<>(model.test(outdated, ChiSquare.computeCriticalZScore(maxPValue)));
      tests.replaceAll(this::weakenIfCycling);
      tests.sort(TermTest.strongestFirst());
      double[] q =
          QValues.of(tests.stream().mapToDouble(TermTest::pValue).toArray(), hypothesisCount);
      outdated = iteration < MAX_ITERATIONS ? revise(tests, q, adjustmentRate) : new BitSet();
      long passingCount = Arrays.stream(q).filter(value -> value <= adjustmentRate).count();
      if (capacity < Math.min(maxTermCount, MIN_CAPACITY_RATIO * passingCount)
          && iteration < MAX_ITERATIONS) {
        capacity = GROWN_CAPACITY_RATIO * passingCount;
        outdated.set(0, nodeCount);
      }
      if (outdated.isEmpty()) {
        return new Result<>(retainPassing(tests, q, rate), tests, q, adjustmentRate);
      }
    }
  }

  long getHypothesisCount() {
    return (long) hypothesisCount;
  }

  private boolean isCycling(T term) {
    return !model.contains(term) && additionCounts.getOrDefault(term, 0) >= MAX_ADDITIONS_PER_TERM;
  }

  private TermTest<T> weakenIfCycling(TermTest<T> test) {
    TermTest<T> failed = failedTests.getOrDefault(test.term(), test);
    return failed.pValue() > test.pValue() && isCycling(test.term()) ? failed : test;
  }

  /**
   * Removes the weakest terms that fail and adds the strongest that pass; returns the changed
   * nodes.
   */
  private BitSet revise(List<TermTest<T>> tests, double[] q, double rate) {
    List<T> failing = new ArrayList<>();
    List<T> passing = new ArrayList<>();
    for (int i = 0; i < q.length; i++) {
      T term = tests.get(i).term();
      if (model.contains(term)) {
        if (q[i] > rate) {
          failing.add(term);
          failedTests.put(term, tests.get(i));
        }
      } else if (q[i] <= rate && !isCycling(term)) {
        passing.add(term);
      }
    }
    BitSet changed = new BitSet();
    limitPerNode(failing.reversed(), failing.size(), changed)
        .forEach(term -> model.set(term, false));
    for (T term : limitPerNode(passing, MAX_ADDITIONS_PER_NODE, changed)) {
      model.set(term, true);
      additionCounts.merge(term, 1, Integer::sum);
    }
    return changed;
  }

  /**
   * The first terms, up to half of those at each node, since either of two collinear predictors
   * makes the other redundant. Marks their nodes as changed.
   */
  private List<T> limitPerNode(List<T> terms, int maxPerNode, BitSet changed) {
    int[] quotas = new int[nodeCount];
    for (T term : terms) {
      for (int node : model.getNodes(term)) {
        quotas[node]++;
      }
    }
    Arrays.setAll(quotas, node -> Math.min(maxPerNode, (quotas[node] + 1) / 2));
    List<T> accepted = new ArrayList<>();
    for (T term : terms) {
      int[] nodes = model.getNodes(term);
      if (Arrays.stream(nodes).allMatch(node -> quotas[node] > 0)) {
        for (int node : nodes) {
          quotas[node]--;
          changed.set(node);
        }
        accepted.add(term);
      }
    }
    return accepted;
  }

  private Map<T, Double> retainPassing(List<TermTest<T>> tests, double[] q, double rate) {
    Map<T, Double> selected = new LinkedHashMap<>();
    for (int i = 0; i < q.length; i++) {
      T term = tests.get(i).term();
      model.set(term, q[i] <= rate);
      if (q[i] <= rate) {
        selected.put(term, q[i]);
      }
    }
    return selected;
  }
}
