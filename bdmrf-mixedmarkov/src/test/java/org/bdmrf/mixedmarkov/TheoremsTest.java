package org.bdmrf.mixedmarkov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bdmrf.mixedmarkov.examples.PaperModels;
import org.bdmrf.mixedmarkov.graph.Conditioning;
import org.bdmrf.mixedmarkov.graph.LocalCharacteristic;
import org.bdmrf.mixedmarkov.graph.MixedGraph;
import org.bdmrf.mixedmarkov.graph.PlainField;
import org.bdmrf.mixedmarkov.model.AddressVariable;
import org.bdmrf.mixedmarkov.model.Configuration;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.query.Inference;
import org.junit.jupiter.api.Test;

class TheoremsTest {
  @Property(tries = 60, seed = "1")
  void localCharacteristicsAreRatiosOfTheJoint(@ForAll long seed) {
    Random random = new Random(seed);
    MixedMarkovModel model = Models.createRandomModel(random, 0);
    int[] states = drawStates(model, random);
    for (int variable = 0; variable < states.length; variable++) {
      Configuration rest = new Configuration(model, states);
      assertThat(LocalCharacteristic.of(rest, model.name(variable)))
          .containsExactly(computeConditional(model, states, variable), within(1e-12));
      if (model.variables().get(variable) instanceof AddressVariable pointer && pointer.nil()) {
        assertThat(LocalCharacteristic.normalised(rest, pointer.name())[states[variable]])
            .isCloseTo(computeRatioToNil(model, states, variable), within(1e-8));
      }
    }
  }

  @Property(tries = 200, seed = "1")
  void nothingOutsideTheBoundaryMatters(@ForAll long seed) {
    Random random = new Random(seed);
    MixedMarkovModel dense = Models.createRandomModel(random, 0);
    MixedMarkovModelBuilder sparse = MixedMarkovModel.builder();
    dense.variables().forEach(sparse::variable);
    dense
        .factors()
        .subList(0, 4)
        .forEach(f -> sparse.clique(f.labels()).interaction(f.interaction()));
    MixedMarkovModel model = sparse.build();
    int[] states = drawStates(model, random);
    for (int variable = 0; variable < states.length; variable++) {
      List<String> boundary =
          new MixedGraph(model)
              .markovBoundary(new Configuration(model, states), model.name(variable));
      int[] other = drawStates(model, random);
      for (int v = 0; v < states.length; v++) {
        // A pointer that moved onto the variable would join its boundary.
        if (v == variable
            || boundary.contains(model.name(v))
            || model.target(v, other[v]) == variable) {
          other[v] = states[v];
        }
      }
      if (!model.isAddress(variable)) {
        assertThat(computeConditional(model, other, variable))
            .containsExactly(computeConditional(model, states, variable), within(1e-12));
      } else if (model.size(variable) > model.targetCount(variable)) {
        assertThat(computeRatioToNil(model, other, variable))
            .isCloseTo(computeRatioToNil(model, states, variable), within(1e-8));
      }
    }
  }

  @Test
  void theBoundaryFollowsThePointer() {
    MixedMarkovModel model = PaperModels.twoTemplates(4);
    Configuration placed = new Configuration(model, new int[] {0, 0, 0, 0, 1, 3});
    assertThat(new MixedGraph(model).markovBoundary(placed, "x0")).isEmpty();
    assertThat(new MixedGraph(model).markovBoundary(placed, "x1")).containsExactly("x3", "a", "b");
    assertThat(new MixedGraph(model).markovBoundary(placed, "a")).containsExactly("x1", "x3", "b");
  }

  @Property(tries = 60, seed = "1")
  void conditioningKeepsTheDistribution(@ForAll long seed) {
    Random random = new Random(seed);
    MixedMarkovModel model = Models.createRandomModel(random, 0);
    Posterior posterior = Models.observeRandomly(model, random, 0.4);
    MixedMarkovModel given = Conditioning.condition(posterior);
    Enumeration before = new Enumeration(posterior);
    Enumeration after = new Enumeration(given.prior());
    assertThat(after.total / before.total).isCloseTo(1, within(1e-12));
    for (int variable = 0; variable < given.variables().size(); variable++) {
      int original = model.indexOf(given.name(variable));
      assertThat(after.marginals[variable])
          .containsExactly(before.marginals[original], within(1e-12));
      assertThat(model.isAddress(original) && !posterior.isFree(original)).isFalse();
    }
  }

  @Test
  void conditioningPushesTheEdgeForward() {
    MixedMarkovModel given =
        Conditioning.condition(Models.createGeneNetwork().given(Map.of("C", "B")));
    assertThat(given.factors())
        .map(Factor::labels)
        .containsExactly(List.of("A", "B"), List.of("B", "D"));
  }

  @Property(tries = 30, seed = "1")
  void thePlainFieldIsEquivalent(@ForAll long seed) {
    MixedMarkovModel model = Models.createRandomModel(new Random(seed), 0);
    MixedMarkovModel plain = PlainField.of(model);
    Enumeration expected = new Enumeration(model.prior());
    assertThat(plain.variables()).noneMatch(AddressVariable.class::isInstance);
    Inference exact = new Inference(plain.prior());
    assertThat(exact.logPartition().value()).isCloseTo(Math.log(expected.total), within(1e-10));
    assertThat(expected.distanceTo(exact.marginals().probabilities())).isLessThan(1e-10);
  }

  private static int[] drawStates(MixedMarkovModel model, Random random) {
    return IntStream.range(0, model.variables().size())
        .map(v -> random.nextInt(model.size(v)))
        .toArray();
  }

  private static double[] computeConditional(MixedMarkovModel model, int[] states, int variable) {
    int[] observed = states.clone();
    observed[variable] = Posterior.FREE;
    return new Enumeration(new Posterior(model, observed)).marginals[variable];
  }

  private static double computeRatioToNil(MixedMarkovModel model, int[] states, int pointer) {
    double[] conditional = computeConditional(model, states, pointer);
    return conditional[states[pointer]] / conditional[conditional.length - 1];
  }
}
