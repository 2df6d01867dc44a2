package org.bdmrf.inference.joint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.inference.conditional.Families.gaussian;
import static org.bdmrf.inference.conditional.Families.named;

import java.util.List;
import java.util.Set;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.RowWeights;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class JointModelBuilderTest {
  /** Four rows, with the means 2, 3, 0.25 and 1. */
  private static final List<double[]> COLUMNS =
      List.of(
          new double[] {1, 2, 2, 3},
          new double[] {1, 3, 3, 5},
          new double[] {0, 0, 0, 1},
          new double[] {0.5, 1, 1, 1.5});

  private static Model createModel(double gaussianWeight, double rateWeight, double rateIntercept) {
    return Model.builder()
        .block("all")
        .variable("g", gaussian(1), 1)
        .variable("h", gaussian(4), 0)
        .variable("b", named("bernoulli"))
        .variable("wait", named("exponential"), rateIntercept)
        .term(gaussianWeight, "g", "h")
        .term(rateWeight, "b", "wait")
        .term(0.7, "b", "g")
        .build();
  }

  private static Dataset createData(Model model, List<double[]> columns) {
    return new Dataset(
        model.graph(), columns, RowWeights.equal(columns.getFirst().length), Set.of());
  }

  private static Model normalize(Model model) {
    return JointModelBuilder.normalize(model, createData(model, COLUMNS));
  }

  @Test
  void shrinksOnlyTheViolatingWeightsAndKeepsEtaAtTheMeans() {
    Model model = normalize(createModel(0.6, 4, -2));
    assertThat(Normalizability.of(model).answer()).isEqualTo(Verdict.Answer.YES);
    // The limits are 1 / √(1 × 4), and (0 - eta at the means) / (1 - mean of b).
    assertThat(model.terms().get(0).weight()).isCloseTo(0.95 * 0.5, within(1e-9));
    assertThat(model.terms().get(1).weight()).isCloseTo(0.99 / 0.75, within(1e-9));
    assertThat(model.terms().get(2).weight()).isEqualTo(0.7);
    assertThat(model.intercepts().get(0)[0] + 3 * model.terms().get(0).weight())
        .isCloseTo(1 + 3 * 0.6, within(1e-12));
    assertThat(model.intercepts().get(3)[0] + 0.25 * model.terms().get(1).weight())
        .isCloseTo(-1, within(1e-12));
  }

  @Test
  void returnsANormalizableModelUnchanged() {
    Model model = createModel(0.4, 1, -2);
    assertThat(normalize(model)).isSameAs(model);
  }

  @Test
  void resetsAnEtaThatIsOutsideItsDomainAtTheMeans() {
    Model model = normalize(createModel(0.4, 1, 2));
    assertThat(model.terms().get(1).weight()).isEqualTo(1);
    assertThat(model.intercepts().get(3)[0] + 0.25).isCloseTo(-1, within(1e-12));
  }

  @Test
  void shrinksTheWeightOfAParentWhoseDrawsWouldOverflowARate() {
    Model model =
        Model.builder()
            .block("first")
            .variable("parent", gaussian(10_000))
            .block("second", "first")
            .variable("count", named("poisson"))
            .term(2, "parent", "count")
            .build();
    Dataset data = createData(model, List.of(new double[] {-1, 0, 1}, new double[] {0, 1, 7}));
    JointModel joint = JointModelBuilder.build(model, List.of(), data, 1, Engine.sequential());
    // One standard deviation of the parent then adds 1 to the log rate.
    assertThat(joint.model().terms().getFirst().weight()).isCloseTo(0.01, within(1e-12));
    assertThat(joint.diagnostics()).map(Diagnostic::variables).containsExactly(List.of("parent"));
  }
}
