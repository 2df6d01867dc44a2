package org.bdmrf.inference.solver;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.SignCone;
import org.bdmrf.numerics.ChiSquare;

/**
 * Tests each predictor of a node, inside or outside its neighborhood, given the rest of that
 * neighborhood. {@link QuadraticTests} come cheaply from one refit and are exact for a quadratic
 * node. For any other they fail on rare events, so near a decision the likelihood ratio replaces
 * them. Near a decision or past it, a {@link SandwichTest} also corrects the variance.
 */
public final class NodeTester {
  /**
   * A Wald statistic this far past Bonferroni's 5% for all pairs needs no likelihood-ratio test.
   */
  private static final double WALD_MARGIN = 0.7;

  /**
   * The gain in twice the log-likelihood at which refits stop; their last step is then predicted.
   */
  private static final double TOLERANCE = 0.3;

  /** How far below the minimum z-score a candidate is still listed, and still tested exactly. */
  private static final double LISTING_MARGIN = 1;

  private static final double EXACT_MARGIN = 0.3;

  /**
   * What to test.
   *
   * @param neighbors ascending
   * @param start any earlier fit of the node
   * @param minZScore the minimum z-score of an edge
   * @param requested predictors that are tested exactly, even if required or below the minimum,
   *     ascending
   * @param maxExactCount if more candidates are listed, only this many of the strongest are tested
   *     exactly, and the others take their median variance inflation. A node of several components
   *     divides it among them
   */
  public record Request(
      int[] neighbors, NodeFit start, double minZScore, int[] requested, int maxExactCount)
      implements Serializable {
    public Request(int[] neighbors, NodeFit start, double minZScore) {
      this(neighbors, start, minZScore, new int[0], Integer.MAX_VALUE);
    }

    private boolean isRequested(int predictor) {
      return Arrays.binarySearch(requested, predictor) >= 0;
    }
  }

  /** One predictor's test, which is refined in stages. */
  private final class PredictorTest {
    final int predictor;
    final QuadraticTests source;
    final int index;
    final boolean isNeighbor;
    final double gain;
    final double zScore;
    boolean isExact;
    double root;
    double inflation = 1;
    SandwichTest.Result sandwich = SandwichTest.Result.MODEL_HOLDS;

    PredictorTest(int predictor, QuadraticTests source, int index) {
      this.predictor = predictor;
      this.source = source;
      this.index = index;
      isNeighbor = source instanceof WaldTests;
      gain = source.computeGain(index);
      root = computeRoot(predictor, gain, isNeighbor);
      zScore = ChiSquare.toZScore(root, countDegreesOfFreedom(predictor));
      isExact = isNeighbor || request.isRequested(predictor);
    }
  }

  private final DesignOperator matrix;
  private final Design design;
  private final Request request;
  private final int node;
  private final Refit refit;
  private final RowLoss loss;
  private final Refit.Optimum optimum;
  private final double residualVariance;
  private final boolean hasDispersion;

  /** The sample size, less the neighborhood's columns and Bartlett's term for the node. */
  private final double residualCount;

  private NodeTester(DesignOperator matrix, Request request) {
    this.matrix = matrix;
    this.request = request;
    design = matrix.design();
    node = request.start().node();
    refit = new Refit(matrix, node, Refit.TESTING_PRIOR);
    loss = refit.loss();
    double tolerance = loss.isQuadratic() ? Refit.FINE_TOLERANCE : TOLERANCE;
    optimum = refit.solve(request.neighbors(), request.start(), tolerance);
    residualVariance = loss.residualVariance();
    hasDispersion = loss.response().hasDispersion();
    residualCount = design.sampleSize() - optimum.set().slots - (design.width(node) + 1) / 2.0;
  }

  /**
   * Tests the variables for a panel of nodes, which share one scan of the design. Required and
   * appended predictors are only adjusted for, and the results' fits omit the latter.
   */
  public static List<NodeTests> testVariables(DesignOperator matrix, List<Request> requests) {
    List<NodeTester> testers = new ArrayList<>();
    List<RowLoss> losses = new ArrayList<>();
    List<WorkingSet> sets = new ArrayList<>();
    for (Request request : requests) {
      NodeTester tester = new NodeTester(matrix, request);
      testers.add(tester);
      losses.add(tester.loss);
      sets.add(tester.optimum.set());
    }
    CandidateScreen screen = new CandidateScreen(matrix, losses, sets);
    List<NodeTests> results = new ArrayList<>();
    for (NodeTester tester : testers) {
      results.add(tester.testVariables(screen));
    }
    return results;
  }

  private NodeTests testVariables(CandidateScreen screen) {
    return test(
        screen.select(
            loss, optimum.set(), request.requested(), request.minZScore() - LISTING_MARGIN),
        neighbor ->
            neighbor < design.graph().size()
                && (!design.candidates().isRequired(node, neighbor)
                    || request.isRequested(neighbor)),
        optimum.toFit().retainVariables(design));
  }

  /**
   * Tests the appended predictors of one node: its neighbors among them, and some others.
   *
   * @param candidates ascending, each with at least one column
   */
  public static NodeTests testAppended(DesignOperator matrix, Request request, int[] candidates) {
    NodeTester tester = new NodeTester(matrix, request);
    int[] columns = matrix.design().columnsOf(candidates);
    double[][] scores = matrix.computeProducts(columns, columns.length, tester.loss.residuals());
    return tester.test(
        new CandidateScreen.Result(candidates, scores),
        neighbor -> neighbor >= matrix.design().graph().size(),
        tester.optimum.toFit());
  }

  private NodeTests test(CandidateScreen.Result candidates, IntPredicate isTested, NodeFit fit) {
    List<PredictorTest> outside = listCandidateTests(candidates);
    int maxExactCount = Math.max(1, request.maxExactCount() / design.width(node));
    boolean isLimited = outside.size() > maxExactCount;
    double exactZScore =
        isLimited ? findZScoreAtRank(outside, maxExactCount) : request.minZScore() - EXACT_MARGIN;
    for (PredictorTest test : outside) {
      test.isExact |= test.zScore >= exactZScore;
    }
    List<PredictorTest> tests = addNeighborTests(outside, isTested);
    refine(tests);
    if (isLimited) {
      imputeInflations(outside);
    }
    int[] tested = new int[tests.size()];
    float[] roots = new float[tested.length];
    float[] inflations = new float[tested.length];
    float[] ratios = new float[tested.length];
    for (int i = 0; i < tested.length; i++) {
      PredictorTest test = tests.get(i);
      boolean isScalar = countDegreesOfFreedom(test.predictor) == 1;
      tested[i] = test.predictor;
      inflations[i] = (float) test.inflation;
      double root = test.root * computeAllowedFraction(test) / Math.sqrt(test.inflation);
      roots[i] =
          (float) (isScalar ? Math.copySign(root, test.source.getDirection(test.index, 0)) : root);
      ratios[i] = isScalar ? (float) computeVarianceRatio(test) : Float.NaN;
    }
    return new NodeTests(fit, tested, roots, inflations, ratios);
  }

  private List<PredictorTest> listCandidateTests(CandidateScreen.Result candidates) {
    int[] predictors = candidates.predictors();
    CandidateScoreTests scoreTests =
        new CandidateScoreTests(refit, optimum, predictors, candidates.scores());
    List<PredictorTest> tests = new ArrayList<>(predictors.length);
    for (int i = 0; i < predictors.length; i++) {
      PredictorTest test = new PredictorTest(predictors[i], scoreTests, i);
      if (test.root > 0 && (test.isExact || test.zScore >= request.minZScore() - LISTING_MARGIN)) {
        tests.add(test);
      }
    }
    return tests;
  }

  /** Merges the neighbors' tests with the candidates', in the order of their predictors. */
  private List<PredictorTest> addNeighborTests(List<PredictorTest> outside, IntPredicate isTested) {
    WorkingSet set = optimum.set();
    WaldTests waldTests = new WaldTests(optimum);
    List<PredictorTest> tests = new ArrayList<>(outside);
    int position = 0;
    for (int group = 1; group < set.groups; group++) {
      int neighbor = set.predictors[group];
      while (position < tests.size() && tests.get(position).predictor < neighbor) {
        position++;
      }
      if (isTested.test(neighbor)) {
        tests.add(position, new PredictorTest(neighbor, waldTests, group));
      }
    }
    return tests;
  }

  private static double findZScoreAtRank(List<PredictorTest> tests, int rank) {
    // Ascending. Most z-scores are below the first, so they cost one comparison.
    double[] largest = new double[rank];
    Arrays.fill(largest, Double.NEGATIVE_INFINITY);
    for (PredictorTest test : tests) {
      for (int i = 0; i < rank && largest[i] < test.zScore; i++) {
        largest[i] = i + 1 < rank ? Math.min(largest[i + 1], test.zScore) : test.zScore;
      }
    }
    return largest[0];
  }

  /** Gives the exact tests their likelihood ratios and variance inflations. */
  private void refine(List<PredictorTest> tests) {
    List<PredictorTest> exact = new ArrayList<>();
    for (PredictorTest test : tests) {
      if (test.isExact) {
        exact.add(test);
      }
    }
    // The sandwiches come first, since likelihood ratios move the loss from its anchor.
    if (!exact.isEmpty() && SandwichTest.isNeeded(matrix, loss)) {
      SandwichTest sandwich = new SandwichTest(matrix, loss);
      for (PredictorTest test : exact) {
        test.sandwich =
            sandwich.test(test.predictor, test.source.computeEffect(test.index), test.isNeighbor);
      }
    }
    for (PredictorTest test : exact) {
      if (needsLikelihoodRatio(test)) {
        WorkingSet alternative = test.source.createAlternative(test.index);
        double change =
            refit.minimize(alternative, TOLERANCE, optimum.dispersion()) - optimum.objective();
        test.root =
            computeRoot(test.predictor, test.isNeighbor ? change : -change, test.isNeighbor);
      }
      test.inflation = test.sandwich.computeVarianceInflation(test.root);
    }
  }

  private boolean needsLikelihoodRatio(PredictorTest test) {
    // The second derivatives of a censored node are only a bound.
    boolean isNearlyQuadratic =
        loss.isQuadratic()
            || (!loss.response().isCensored()
                && refit.isSmallEffect(
                    test.predictor, test.gain, residualVariance / optimum.dispersion()));
    return !isNearlyQuadratic && !(test.isNeighbor && test.zScore > computeConclusiveZScore());
  }

  private double computeConclusiveZScore() {
    return ChiSquare.computeCriticalZScore(0.1 / design.predictorCount() / design.predictorCount())
        + WALD_MARGIN;
  }

  private static void imputeInflations(List<PredictorTest> tests) {
    double[] known = new double[tests.size()];
    int count = 0;
    for (PredictorTest test : tests) {
      if (test.isExact) {
        known[count++] = test.inflation;
      }
    }
    Arrays.sort(known, 0, count);
    for (PredictorTest test : tests) {
      if (!test.isExact) {
        test.inflation = known[count / 2];
      }
    }
  }

  /**
   * The root of the χ² statistic of a decrease of the mean loss. With a dispersion it is n ln(RSS₀
   * / RSS₁). Bartlett's factor replaces n, which matches the F test for a Gaussian node.
   */
  private double computeRoot(int predictor, double gain, boolean isNeighbor) {
    double ratio = 2 * Math.max(0, gain) / optimum.dispersion();
    if (hasDispersion) {
      ratio =
          isNeighbor
              ? Math.log1p(ratio)
              : -Math.log(Math.max(1 - ratio, NodeLikelihood.MIN_VARIANCE));
    }
    double rows = residualCount + (isNeighbor ? 0.5 : -0.5) * design.width(predictor);
    return Double.isFinite(ratio) ? Math.sqrt(Math.max(0, rows) * ratio) : 0;
  }

  private double computeVarianceRatio(PredictorTest test) {
    double growth = test.isNeighbor ? 1 + 2 * test.gain / optimum.dispersion() : 1;
    return residualVariance * growth / test.source.computeTolerance(test.index);
  }

  /**
   * Where several weights have sign limits, only the allowed part of their effect is evidence. The
   * χ² keeps all its degrees of freedom, which is conservative.
   */
  private double computeAllowedFraction(PredictorTest test) {
    SignCone cone = design.findSignCone(node, test.predictor).orElse(null);
    if (cone == null) {
      return 1;
    }
    double[] block = new double[countDegreesOfFreedom(test.predictor)];
    Arrays.setAll(block, i -> test.source.getDirection(test.index, i));
    return cone.computeAllowedFraction(block);
  }

  private int countDegreesOfFreedom(int predictor) {
    return optimum.set().width * design.width(predictor);
  }
}
