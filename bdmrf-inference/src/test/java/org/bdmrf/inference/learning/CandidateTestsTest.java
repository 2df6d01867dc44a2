package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.apache.commons.math3.stat.inference.ChiSquareTest;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.inference.result.PairTable;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.NodeTester;
import org.bdmrf.inference.solver.NodeTests;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.ChiSquare;
import org.junit.jupiter.api.Test;

/** Which predictors a node tests, and the statistics of those outside its neighborhood. */
class CandidateTestsTest {
  private static NodeTests testFirstNode(Dataset data, int[] neighbors, double minZScore) {
    Design design = Design.of(data, new Candidates(data.graph(), EdgeConstraints.NONE, true));
    NodeTester.Request request =
        new NodeTester.Request(neighbors, NodeFit.empty(design, 0), minZScore);
    return NodeTester.testVariables(new DesignOperator(design), List.of(request)).getFirst();
  }

  @Test
  void theScreenKeepsEveryLargePartialCorrelationAmongCollinearPredictors() {
    Draws draws = new Draws(200, 1);
    double[] shared = draws.random.doubles(draws.rows, -9, 9).toArray();
    draws.draw("y", "gaussian", row -> shared[row]).add("x", "gaussian", row -> shared[row]);
    IntStream.range(0, 300).forEach(i -> draws.draw("v" + i, "gaussian", row -> shared[row]));
    NodeTests tests = testFirstNode(draws.dataset(), new int[] {1}, 2.5);
    PearsonsCorrelation pearson = new PearsonsCorrelation();
    double yx = pearson.correlation(draws.values("y"), draws.values("x"));
    int listedCount = 0;
    for (int i = 0; i < 300; i++) {
      double yv = pearson.correlation(draws.values("y"), draws.values("v" + i));
      double xv = pearson.correlation(draws.values("x"), draws.values("v" + i));
      double partial = (yv - yx * xv) / Math.sqrt((1 - yx * yx) * (1 - xv * xv));
      double root = Math.sqrt(-(draws.rows - 3.5) * Math.log(1 - partial * partial));
      // Candidates are listed down to 1 below the minimum z-score.
      if (root > 1.51) {
        listedCount++;
        assertThat(tests.root(2 + i) * Math.sqrt(tests.varianceInflation(2 + i)))
            .isCloseTo(Math.copySign(root, partial), within(0.01));
      }
    }
    assertThat(listedCount).isGreaterThan(20);
  }

  @Test
  void theScoreTestOfManyLevelsIsPearsonsChiSquare() {
    int rowCount = 4000;
    double[] sites = new double[rowCount];
    double[] flags = new double[rowCount];
    long[][] counts = new long[20][2];
    Draws draws = new Draws(rowCount, 2);
    for (int row = 0; row < rowCount; row++) {
      int site = (int) (20 * Math.pow(draws.random.nextDouble(), 1.3));
      int flag = draws.random.nextDouble() < 0.4 + site / 150.0 ? 1 : 0;
      counts[site][flag]++;
      sites[row] = site;
      flags[row] = flag;
    }
    Table table =
        new Table(
            "sites", List.of(new NumberColumn("site", sites), new NumberColumn("flag", flags)));
    Dataset data =
        new TableSpec()
            .family("site", "categorical")
            .independentRows()
            .describe(table, Draws.PLUGINS)
            .dataset();
    double expected = new ChiSquareTest().chiSquare(counts);
    // Listed, but too far below the minimum for a likelihood ratio to replace it.
    NodeTests tests =
        testFirstNode(data, new int[0], ChiSquare.toZScore(Math.sqrt(expected), 19) + 0.65);
    assertThat(Math.pow(tests.root(1), 2)).isCloseTo(expected, withinPercentage(1));
  }

  @Test
  void possiblePairsAreCountedUnderBlocksAndForbiddenEdges() {
    Draws draws =
        new Draws(50, 3)
            .block("first")
            .noise("a", "gaussian", 4)
            .add("constant", "gaussian", _ -> 1);
    draws.block("second").noise("b", "bernoulli", 3);
    Set<EdgeConstraints.Pair> forbidden =
        Set.of(new EdgeConstraints.Pair("a0", "a1"), new EdgeConstraints.Pair("a0", "b2"));
    PairTable pairs =
        new Learner()
            .estimate(
                draws.dataset(),
                FitSettings.DEFAULT.withConstraints(new EdgeConstraints(Set.of(), forbidden)))
            .pairs();
    assertThat(pairs.possibleCount()).isEqualTo(7 * 6 / 2 - 2);
  }
}
