package org.bdmrf.inference.power;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Table;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.solver.LassoEstimator;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class PowerAnalysisTest {
  private static final Plugins PLUGINS = Plugins.load();

  /** Each variable is linked to the next few. */
  private static Model buildBand(String family, int variableCount, int bandwidth, double weight) {
    ModelBuilder builder = Model.builder().block("all");
    for (int i = 0; i < variableCount; i++) {
      builder.variable(
          "v" + i,
          PLUGINS.family(family).create(FamilyOptions.NONE),
          family.equals("bernoulli") ? -weight : 0);
      for (int j = Math.max(0, i - bandwidth); j < i; j++) {
        builder.term(weight, "v" + j, "v" + i);
      }
    }
    return builder.build();
  }

  private static Model fitPilot(Model truth, int rowCount) {
    Table table =
        new Simulator(truth, SimulationSettings.DEFAULT).draw(rowCount, Engine.sequential());
    return new Learner().fit(new TableSpec().describe(table, PLUGINS).dataset()).model();
  }

  private static double estimateSensitivity(Model model, int rowCount) {
    return new PowerAnalysis(new Learner(), new PowerSettings(List.of(rowCount), 6))
        .run(model)
        .sizes()
        .getFirst()
        .sensitivity();
  }

  private static void assertPilotPredictsTheTruth(Model truth, int pilotRowCount, int rowCount) {
    Model pilot = fitPilot(truth, pilotRowCount);
    double expected = estimateSensitivity(truth, rowCount);
    double planned = estimateSensitivity(pilot, rowCount);
    double selected = estimateSensitivity(pilot.withPosteriorEdges(null), rowCount);
    // A pilot cannot tell many weak edges from none, so its draw may hold too many.
    assertThat(planned).isBetween(expected - 0.25, expected + 0.15);
    assertThat(selected).isGreaterThan(expected + 0.15);
  }

  @Test
  void aDensePilotPredictsTheTrueSensitivity() {
    assertPilotPredictsTheTruth(buildBand("gaussian", 15, 15, 1.0 / 15), 300, 600);
  }

  @Test
  void aSparsePilotPredictsTheTrueSensitivity() {
    assertPilotPredictsTheTruth(buildBand("gaussian", 40, 2, 0.17), 250, 250);
  }

  @Test
  void aBinaryPilotPredictsTheTrueSensitivity() {
    assertPilotPredictsTheTruth(buildBand("bernoulli", 40, 1, 0.8), 250, 250);
  }

  /**
   * With one pair, the selection is Fisher's test at 5%, whose power is Φ(atanh(ρ) √(n - 3) -
   * 1.96).
   */
  @Test
  void onePairHasThePowerOfFishersTestAtAnyThreadCount() {
    Model model = buildBand("gaussian", 2, 1, 0.2);
    PowerSettings settings = new PowerSettings(List.of(100), 300);
    PowerCurve curve = new PowerAnalysis(new Learner(), settings).run(model);
    assertThat(curve.sizes().getFirst().sensitivity()).isCloseTo(0.515, within(0.08));
    assertThat(curve.sizes().getFirst().falseDiscoveryRate()).isZero();
    assertThat(
            new PowerAnalysis(new Learner(new LassoEstimator(), Engine.sequential()), settings)
                .run(model))
        .isEqualTo(curve);
  }

  @Test
  void unsuitableInputIsRejected() {
    assertThatThrownBy(() -> estimateSensitivity(buildBand("gaussian", 3, 0, 0), 100))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("no edge");
    Model old = buildBand("gaussian", 2, 1, 0.2).withProvenance(Map.of("selection", "fdr"));
    assertThatThrownBy(() -> estimateSensitivity(old, 100))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("Fit it again");
    assertThatThrownBy(() -> new PowerSettings(List.of(100, 0), 10))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("[100, 0]");
  }
}
