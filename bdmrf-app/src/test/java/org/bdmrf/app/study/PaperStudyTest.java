package org.bdmrf.app.study;

import static org.assertj.core.api.Assertions.assertThat;

import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class PaperStudyTest {
  private final Plugins plugins = Plugins.load();

  @Test
  void everyModelNormalizesOnItsLattices() {
    LatticeScenarios models = new LatticeScenarios(plugins);
    assertThat(models.twoBlocks().values())
        .hasSize(9)
        .allMatch(model -> model.terms().size() == 2 * 60 + 36)
        .allMatch(model -> Normalizability.of(model).answer() == Verdict.Answer.YES);
  }

  @Test
  void moreRowsFindMoreOfTheGraph() {
    Chart chart =
        new PaperStudy(plugins, plugins.estimator("lasso"), Engine.sequential(), 1, 1)
            .threeBlocks();
    assertThat(chart.panels())
        .hasSize(3)
        .allSatisfy(panel ->
            assertThat(Chart.computeArea(panel.lines().get(3)))
                .isGreaterThan(Chart.computeArea(panel.lines().get(0)))
                .isGreaterThan(0.7));
    assertThat(chart.draw().toSvg()).contains("n = 200", "<polyline");
  }
}
