package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.estimation.PathSolver;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.analysis.HeldOut;
import org.bdmrf.inference.bootstrap.Bootstrap;
import org.bdmrf.inference.bootstrap.BootstrapSettings;
import org.bdmrf.inference.bootstrap.Interval;
import org.bdmrf.inference.bootstrap.Uncertainty;
import org.bdmrf.inference.checkpoint.Checkpoint;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.resampling.Resamples;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.RefitPolicy;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.solver.LassoEstimator;
import org.bdmrf.model.Dataset;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.junit.jupiter.api.Test;

class BootstrapTest {
  private static final Learner LEARNER = new Learner();

  /** The slope of y on x is 0.6 at unit noise, so the weight is 0.6; that of z is 0.25. */
  private static Draws drawChain(int rows, long seed) {
    Draws draws = new Draws(rows, seed).block("first").draw("x", "gaussian", _ -> 0);
    draws.block("second").draw("y", "gaussian", row -> 0.6 * draws.at("x", row));
    return draws.draw("z", "gaussian", row -> 0.25 * draws.at("x", row));
  }

  private static Uncertainty bootstrapWithoutCaseDrops(
      Learner learner, Dataset data, int replicates) {
    return new Bootstrap(learner, new BootstrapSettings(replicates, 0), Checkpoint.NONE).run(data);
  }

  @Test
  void intervalsCoverClearEdges() {
    int covered = 0;
    for (int seed = 0; seed < 50; seed++) {
      Uncertainty uncertainty =
          bootstrapWithoutCaseDrops(LEARNER, drawChain(400, seed).dataset(), 79);
      Fit fit = uncertainty.analysis().fit();
      covered += uncertainty.weight(Draws.edge(fit, "x", "y")).contains(0.6) ? 1 : 0;
      covered += uncertainty.weight(Draws.edge(fit, "x", "z")).contains(0.25) ? 1 : 0;
    }
    assertThat(covered).isBetween(90, 98);
  }

  @Test
  void aPartialCorrelationHasTheTextbookWidth() {
    Draws draws = new Draws(1000, 1).draw("a", "gaussian", _ -> 0);
    draws.draw("b", "gaussian", row -> 0.5 * draws.at("a", row));
    Uncertainty uncertainty = bootstrapWithoutCaseDrops(LEARNER, draws.dataset(), 400);
    Edge edge = uncertainty.analysis().fit().edges().get(0);
    Interval interval = uncertainty.strength(edge);

    double expected = 2 * 1.96 * (1 - edge.strength() * edge.strength()) / Math.sqrt(1000);
    assertThat(interval.upper() - interval.lower()).isCloseTo(expected, within(0.2 * expected));
    assertThat(uncertainty.inclusion(edge)).isOne();
  }

  @Test
  void tellsUnequalEdgesAndNodesApartAndFindsTheirOrderStable() {
    Draws draws = drawChain(1500, 1);
    draws.draw("twin", "gaussian", row -> 0.6 * draws.at("x", row));
    Uncertainty uncertainty = new Bootstrap(LEARNER, 100).run(draws.dataset());
    Fit fit = uncertainty.analysis().fit();
    Edge strong = Draws.edge(fit, "x", "y");

    assertThat(uncertainty.difference(strong, Draws.edge(fit, "x", "z")).lower()).isPositive();
    assertThat(uncertainty.difference(strong, Draws.edge(fit, "x", "twin")).contains(0)).isTrue();
    assertThat(uncertainty.difference(Measure.STRENGTH, "z", "x").upper()).isNegative();
    assertThat(uncertainty.stabilities().get(0).coefficient()).isEqualTo(0.75);
  }

  @Test
  void theOrderOfEquallyCentralNodesIsUnstable() {
    Draws draws = new Draws(400, 1);
    for (String name : List.of("a", "b", "c", "d")) {
      draws.draw(name, "gaussian", _ -> 0);
      draws.draw(name + "2", "gaussian", row -> 0.6 * draws.at(name, row));
    }
    Bootstrap bootstrap = new Bootstrap(LEARNER, new BootstrapSettings(2, 20), Checkpoint.NONE);

    assertThat(bootstrap.run(draws.dataset()).stabilities().get(0).coefficient()).isLessThan(0.5);
  }

  @Test
  void countsAndExplainsDegenerateReplicates() {
    Draws draws = drawChain(80, 1).add("once", "bernoulli", row -> row == 0 ? 1 : 0);
    draws.add("kind", "categorical", row -> row == 1 ? 3 : row % 3);
    draws.values("z")[5] = Double.NaN;
    Uncertainty uncertainty = bootstrapWithoutCaseDrops(LEARNER, draws.dataset(), 60);

    Resamples resamples = new Resamples.BootstrapSamples(80, 60, Seeds.DEFAULT);
    long withoutFirst = IntStream.range(0, 60).filter(i -> resamples.copies(i)[0] == 0).count();
    assertThat(uncertainty.diagnostics().toString()).doesNotContain("failed");
    assertThat(uncertainty.diagnostics().getFirst().toString())
        .contains("'once' was constant in " + withoutFirst, "'kind' lacked the level");
  }

  @Test
  void aReplicateThatFailsIsLeftOut() {
    Dataset data = drawChain(100, 1).dataset();
    Learner learner = new Learner(new MinRowCountEstimator(), Engine.sequential());
    Analysis analysis = Analysis.of(learner.fit(data), data, Map.of(), learner.engine());
    Uncertainty uncertainty =
        new Bootstrap(learner, new BootstrapSettings(40, 0), Checkpoint.NONE)
            .run(analysis, data, FitSettings.DEFAULT.withRefits(RefitPolicy.FULL));

    assertThat(uncertainty.degenerateReplicates()).isBetween(1, 39);
    assertThat(uncertainty.diagnostics().getFirst().toString())
        .contains("the fit failed (too few rows)");
    assertThat(uncertainty.inclusion(uncertainty.analysis().fit().edges().get(0))).isOne();
  }

  /** Tested on copies of their own rows, the folds would let in about a fifth of these 66 pairs. */
  @Test
  void crossValidationKeepsTheCopiesOfACaseTogether() {
    Dataset data = new Draws(200, 1).noise("n", "gaussian", 12).dataset();
    FitSettings settings = FitSettings.DEFAULT.withSelection(new Selection.CrossValidation());
    Analysis analysis = Analysis.of(LEARNER.fit(data, settings), data, Map.of(), LEARNER.engine());
    Uncertainty uncertainty =
        new Bootstrap(LEARNER, new BootstrapSettings(10, 0), Checkpoint.NONE)
            .run(analysis, data, settings);

    assertThat(uncertainty.diagnostics().toString()).doesNotContain("failed");
    assertThat(
            uncertainty.findUnselected(0).stream()
                .mapToDouble(Uncertainty.Unselected::inclusion)
                .sum())
        .isLessThan(3);
  }

  @Test
  void heldOutPredictabilityDoesNotRewardOverfitting() {
    Dataset data = drawChain(60, 1).noise("n", "gaussian", 20).dataset();
    FitSettings dense = FitSettings.DEFAULT.withSelection(new Selection.Fixed(0.005, 0.005));
    Analysis analysis = Analysis.of(LEARNER.fit(data, dense), data, Map.of(), LEARNER.engine());

    assertThat(analysis.predictability().get("n0")).isGreaterThan(0.15);
    assertThat(HeldOut.predictability(LEARNER, data, dense, 5).get("n0")).isNegative();
    assertThat(
            HeldOut.predictability(LEARNER, drawChain(4000, 1).dataset(), FitSettings.DEFAULT, 5)
                .get("y"))
        .isCloseTo(0.36 / 1.36, within(0.03));
  }

  /** Fails on about half of the resamples of 100 rows. */
  private record MinRowCountEstimator() implements Estimator {
    @Override
    public String name() {
      return "min-row-count";
    }

    @Override
    public PathSolver prepare(Design design) {
      if (design.rows() < 63) {
        throw new IllegalStateException("too few rows");
      }
      return new LassoEstimator().prepare(design);
    }
  }
}
