package org.bdmrf.mixedmarkov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.bdmrf.data.InputException;
import org.bdmrf.mixedmarkov.graph.Conditioning;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.query.Inference;
import org.bdmrf.mixedmarkov.query.Method;
import org.bdmrf.mixedmarkov.query.Satisfiability;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class ModelTest {
  @Test
  void errorsNameTheInvalidElement() {
    assertRejected(m -> m.address("q", List.of("p")), "'q' has the pointer 'p' as a target");
    assertRejected(m -> m.address("q", List.of("z")), "'q' has the target 'z'");
    assertRejected(m -> m.address("q", List.of()), "'q' needs at least one target");
    assertRejected(m -> m.address("q", List.of("x", "x")), "repeated state 'x'");
    assertRejected(m -> m.regular("x", "0"), "Two variables are named 'x'");
    assertRejected(m -> m.regular("*z", "0"), "'*z' cannot name");
    assertRejected(
        m -> m.clique("x", "*p").weights(1, 1, 1, 1), "[x, *p] has 4 weights, but needs 6");
    assertRejected(m -> m.clique("x").weights(1, -2), "Weight 2 of the factor on [x] is -2");
    assertRejected(
        m -> m.clique("x").weights(Double.NaN, 1), "Weight 1 of the factor on [x] is NaN");
    assertRejected(m -> m.clique("*x").weights(1, 1), "'x', which is not a pointer");
    assertRejected(m -> m.clique("z").weights(1), "'z', which is not a variable");
    assertRejected(
        m -> m.regular("z", "1", "0").address("q", List.of("x", "z")).clique("*q").weights(1, 1),
        "targets of 'q' need the same states");
  }

  @Test
  void rejectsAnInvalidWeightFromAFunction() {
    MixedMarkovModel model = createBuilder().clique("x").interaction(x -> -x[0]).build();
    assertThatThrownBy(() -> new Inference(model.prior()).marginals())
        .hasMessageContaining("[x] gives -1.0 at the states [1]");
  }

  @Test
  void everyMethodRejectsImpossibleEvidence() {
    MixedMarkovModel model =
        createBuilder().clique("x", "y").weights(1, 0, 0, 1).clique("y").weights(1, 0).build();
    for (Method method : List.of(Method.EXACT, Method.GIBBS)) {
      assertThatThrownBy(() ->
              new Inference(
                      model.given(Map.of("x", "1")),
                      method,
                      SamplingSettings.DEFAULT,
                      Engine.sequential())
                  .marginals())
          .hasMessageContaining("The evidence 'x=1' is impossible");
    }
    assertThatThrownBy(() -> Conditioning.condition(model.given(Map.of("y", "1"))))
        .hasMessageContaining("The factor on [y] has weight 0");
    assertThatThrownBy(() -> model.given(Map.of("x", "2"))).hasMessageContaining("no state '2'");
  }

  @Test
  void decidesSatisfiability() {
    MixedMarkovModelBuilder model = createBuilder().clique("x", "y").weights(1, 0, 0, 1);
    assertThat(Satisfiability.of(model.build())).isEqualTo(Satisfiability.YES);
    model.clique("x", "y").weights(0, 1, 1, 0);
    assertThat(Satisfiability.of(model.build())).isEqualTo(Satisfiability.NO);
  }

  /** No junction tree of a 40 × 40 grid fits in memory. */
  @Test
  void decidesSatisfiabilityWithoutAJunctionTree() {
    MixedMarkovModelBuilder model = Models.addGrid(MixedMarkovModel.builder(), 40, 1, 1, 1, 0);
    assertThat(Satisfiability.of(model.build())).isEqualTo(Satisfiability.YES);

    model.clique("g0", "g1").weights(0, 0, 0, 1);
    assertThat(Satisfiability.of(model.build())).isEqualTo(Satisfiability.NO);
  }

  private static MixedMarkovModelBuilder createBuilder() {
    return MixedMarkovModel.builder()
        .regular(List.of("x", "y"), "0", "1")
        .addressOrNil("p", List.of("x", "y"));
  }

  private static void assertRejected(
      Consumer<MixedMarkovModelBuilder> modification, String message) {
    MixedMarkovModelBuilder model = createBuilder();
    modification.accept(model);
    assertThatThrownBy(model::build)
        .isInstanceOf(InputException.class)
        .hasMessageContaining(message);
  }
}
