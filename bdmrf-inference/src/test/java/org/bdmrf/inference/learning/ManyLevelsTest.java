package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.inference.imputation.ImputedDataset;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.Refit;
import org.bdmrf.inference.solver.Response;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class ManyLevelsTest {
  private static final int SITES = 40;
  private static final int ROWS = 1640;

  /** Sites take turns, and raise the age and x of their rows. Every gap-th site is missing. */
  private static Dataset sites(int gap) {
    Random random = new Random(1);
    double[][] values = new double[3][ROWS];
    for (int row = 0; row < ROWS; row++) {
      values[0][row] = row % gap == gap - 1 ? Double.NaN : row % SITES;
      values[1][row] = row % 2 * 2 + random.nextGaussian();
      values[2][row] = row % SITES / 10.0 + random.nextGaussian();
    }
    Table table =
        new Table(
            "sites.csv",
            List.of(
                new NumberColumn("site", values[0]),
                new NumberColumn("age", values[1]),
                new NumberColumn("x", values[2])));
    return new TableSpec()
        .covariates("site", "age")
        .family("site", "categorical")
        .family("age,x", "gaussian")
        .describe(table, Draws.PLUGINS)
        .dataset();
  }

  /** At the maximum likelihood, each level's residuals are orthogonal to every column. */
  @Test
  void aRegressionOfManyLevelsSolvesItsScoreEquations() {
    Dataset data = sites(ROWS + 1);
    Design design = Design.of(data, new Candidates(data.graph(), EdgeConstraints.NONE, true));
    NodeFit fit =
        new Refit(new DesignOperator(design), 0).fit(new int[] {1, 2}, NodeFit.empty(design, 0));
    Response response = Response.of(design, 0);
    int[] columns = {Design.CONSTANT, design.firstColumn(1), design.firstColumn(2)};
    double[] scores = new double[columns.length * SITES];
    for (int row = 0; row < ROWS; row++) {
      double[] linear = new double[SITES - 1];
      for (int i = 0; i < fit.coefficients().length; i++) {
        linear[i % linear.length] +=
            fit.coefficients()[i] * design.value(row, columns[i / linear.length]);
      }
      double[] odds = Arrays.stream(response.eta(linear)).map(Math::exp).toArray();
      double total = Arrays.stream(odds).sum();
      for (int i = 0; i < scores.length; i++) {
        double residual = (row % SITES == i % SITES ? 1 : 0) - odds[i % SITES] / total;
        scores[i] += residual * design.value(row, columns[i / SITES]);
      }
    }
    assertThat(fit.converged()).isTrue();
    // They start at about 40, and the prior leaves a few tenths.
    assertThat(scores).containsExactly(new double[scores.length], within(0.3));
  }

  @Test
  void aFewGapsDoNotPartASiteFromItsRegion() {
    double[] sites = new double[1000];
    double[] regions = new double[sites.length];
    Arrays.setAll(sites, row -> row % 13 == 0 ? Double.NaN : row % 20);
    Arrays.setAll(regions, row -> row % 5);
    Table table =
        new Table(
            "sites.csv",
            List.of(new NumberColumn("site", sites), new NumberColumn("region", regions)));
    Dataset data =
        new TableSpec()
            .family("site,region", "categorical")
            .describe(table, Draws.PLUGINS)
            .dataset();
    assertThat(ImputedDataset.of(data, Engine.sequential(), 1).varianceInflation(0, 1))
        .isCloseTo(13.0 / 12, within(0.2));
    assertThat(new Learner().fit(data).edges()).hasSize(1);
  }

  /** At random, half would have the right parity, and the mean distance would be 13. */
  @Test
  void missingLevelsAreDrawnGivenVariablesAndOtherCovariates() {
    Dataset data = sites(7);
    double[] drawn = ImputedDataset.of(data, Engine.sequential(), 1).completed().values().get(0);
    int[] gaps = IntStream.range(0, ROWS).filter(row -> row % 7 == 6).toArray();
    double[] errors = Arrays.stream(gaps).mapToDouble(row -> drawn[row] - row % SITES).toArray();
    assertThat(Arrays.stream(errors).map(Math::abs).average().orElseThrow()).isLessThan(10.5);
    assertThat(Arrays.stream(errors).filter(error -> error % 2 == 0).count())
        .isGreaterThan((long) (0.65 * gaps.length));
  }
}
