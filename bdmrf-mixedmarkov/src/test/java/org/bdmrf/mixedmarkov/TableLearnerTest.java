package org.bdmrf.mixedmarkov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.mixedmarkov.learning.LearnedTables;
import org.bdmrf.mixedmarkov.learning.TableLearner;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.query.Inference;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class TableLearnerTest {
  private static final List<String> SITES = Models.createSiteNames(4);
  private static final double[] TARGET_WEIGHTS = {5, 3, 1, 1};
  private static final double[] AGREEMENT_WEIGHTS = {8, 1, 1, 8};

  private final TableLearner learner = new TableLearner(Engine.sequential(), 1);

  /** y tends to copy whichever site p points to. */
  private static MixedMarkovModel createModel(
      double[] targetWeights, double[] agreementWeights, double[] site) {
    MixedMarkovModelBuilder model =
        MixedMarkovModel.builder().regular(SITES, "0", "1").regular("y", "0", "1");
    model
        .address("p", SITES)
        .clique("p")
        .weights(targetWeights)
        .clique("y", "*p")
        .weights(agreementWeights);
    SITES.forEach(name -> model.clique(name).weights(site));
    return model.build();
  }

  private static MixedMarkovModel createUniformModel() {
    return createModel(new double[] {1, 1, 1, 1}, new double[] {1, 1, 1, 1}, new double[] {1, 1});
  }

  private static Table simulateRows(int rows) {
    return new Inference(
            createModel(TARGET_WEIGHTS, AGREEMENT_WEIGHTS, new double[] {3, 2}).prior())
        .simulate(rows);
  }

  @Test
  void recoversAPointerThatIsNeverObserved() {
    Table rows = simulateRows(40_000);
    LearnedTables learned =
        learner.fit(new Table("rows", rows.columns().subList(0, 5)), createUniformModel());
    assertThat(learned.converged()).isTrue();
    assertThat(learned.hidden()).containsExactly("p");
    assertThat(new Enumeration(learned.model().prior()).marginals[5])
        .containsExactly(new double[] {0.5, 0.3, 0.1, 0.1}, within(0.03));
    double[] agreementWeights = learned.model().factors().get(1).tabulate().weights();
    assertThat(
            Math.log(
                agreementWeights[0]
                    * agreementWeights[3]
                    / agreementWeights[1]
                    / agreementWeights[2]))
        .isCloseTo(Math.log(64), within(0.4));
  }

  @Test
  void completeRowsAreMatchedInTheirMarginalsAndLikelihood() {
    Table rows = simulateRows(2000);
    LearnedTables learned = learner.fit(rows, createUniformModel());
    Enumeration fitted = new Enumeration(learned.model().prior());
    double logLikelihood = 0;
    double first = 0;
    for (int row = 0; row < rows.rowCount(); row++) {
      int[] states = new int[rows.columns().size()];
      for (int variable = 0; variable < states.length; variable++) {
        states[variable] =
            learned.model().stateIndex(variable, rows.columns().get(variable).formatCell(row));
      }
      logLikelihood += Math.log(Enumeration.computeWeight(learned.model(), states) / fitted.total);
      first += states[5] == 0 ? 1 : 0;
    }
    assertThat(fitted.marginals[5][0]).isCloseTo(first / 2000, within(1e-4));
    assertThat(learned.logLikelihood()).isCloseTo(logLikelihood, within(1e-6));
  }

  @Test
  void usesRowsWithMissingValuesAndKeepsZeros() {
    MixedMarkovModel structure =
        MixedMarkovModel.builder()
            .regular(List.of("u", "v"), "0.0", "1.0")
            .clique("u", "v")
            .weights(1, 0, 1, 1)
            .build();
    double missing = Double.NaN;
    Column u = new NumberColumn("u", new double[] {0, 1, 1, missing, missing});
    Column v = new NumberColumn("v", new double[] {0, 0, 1, 1, 1});
    LearnedTables learned =
        learner.fit(new Table("t.csv", List.of(u, v, u.withName("other"))), structure);
    assertThat(learned.model().factors().get(0).tabulate().weights())
        .containsExactly(new double[] {1 / 3.0, 0, 1 / 3.0, 1}, within(0.01));
    assertThat(learned.unused()).containsExactly("other");
    Table swapped = new Table("t.csv", List.of(u.withName("v"), v.withName("u")));
    assertThatThrownBy(() -> learner.fit(swapped, structure))
        .hasMessageContaining("t.csv, row 2: The evidence");
    Table unknown = new Table("t.csv", List.of(LabelColumn.of("u", List.of("1", "maybe"))));
    assertThatThrownBy(() -> learner.fit(unknown, structure))
        .hasMessageContaining("row 2: The variable 'u' has no state 'maybe'");
  }
}
