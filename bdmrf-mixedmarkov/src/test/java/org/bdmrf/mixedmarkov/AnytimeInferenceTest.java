package org.bdmrf.mixedmarkov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.EliminationPlan;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.field.ReducedField;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.query.Inference;
import org.bdmrf.mixedmarkov.query.Method;
import org.bdmrf.mixedmarkov.result.Accuracy;
import org.bdmrf.mixedmarkov.result.LogPartition;
import org.bdmrf.mixedmarkov.result.Marginals;
import org.bdmrf.mixedmarkov.result.Mode;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.junit.jupiter.api.Test;

/** No test reads the clock: each time limit stands for a fixed amount of work. */
class AnytimeInferenceTest {
  private static final SamplingSettings SHORT_RUN =
      SamplingSettings.DEFAULT.withTimeLimit(Duration.ofMillis(50)).withoutClock();

  @Property(tries = 6, seed = "1")
  void estimatesLieWithinTheirErrorsAndBounds(@ForAll long seed) {
    Posterior posterior = Models.createDenseModel(new Random(seed), 0.1).prior();
    Enumeration expected = new Enumeration(posterior);
    Assume.that(expected.total > 0);
    Inference inference = createInference(posterior, Method.ANYTIME, SHORT_RUN);
    LogPartition partition = inference.logPartition();
    assertThat(partition.value())
        .isCloseTo(Math.log(expected.total), within(4 * partition.standardError()));
    assertThat(partition.standardError()).isLessThan(0.05);
    assertThat(partition.upperBound()).isGreaterThan(Math.log(expected.total) - 1e-9);
    Marginals marginals = inference.marginals();
    assertThat(expected.distanceTo(marginals.probabilities())).isLessThan(4 * marginals.maxError());
    assertThat(marginals.maxError()).isLessThan(0.03);
  }

  @Property(tries = 24, seed = "1")
  void provesModesAndMarginalModes(@ForAll long seed, @ForAll boolean hasPointers) {
    Random random = new Random(seed);
    MixedMarkovModel model =
        hasPointers ? Models.createRandomModel(random, 0.1) : Models.createDenseModel(random, 0.1);
    Posterior posterior = Models.observeRandomly(model, random, 0.1);
    Enumeration expected = new Enumeration(posterior);
    if (expected.total == 0) {
      assertThatThrownBy(() -> createInference(posterior, Method.ANYTIME, SHORT_RUN).findMode())
          .hasMessageMatching("(The evidence .* is impossible|Every configuration).*");
      return;
    }
    Inference inference = createInference(posterior, Method.ANYTIME, SHORT_RUN);
    Mode mode = inference.findMode();
    assertThat(mode.isOptimal()).isTrue();
    assertThat(Enumeration.computeWeight(model, mode.states()) / expected.maxWeight)
        .isCloseTo(1, within(1e-6));
    List<String> query = Models.selectNames(model, random);
    Mode marginal = inference.findMarginalMode(query);
    assertThat(marginal.isOptimal()).isTrue();
    expected.assertMarginalMode(marginal);
  }

  @Property(tries = 30, seed = "1")
  void miniBucketsBoundTheTotalAndTheirResidualsRestoreEachWeight(@ForAll long seed) {
    Random random = new Random(seed);
    Posterior posterior = Models.createDenseModel(random, 0).prior();
    FactorGraph graph = ReducedField.of(posterior, 1 << 20).orElseThrow().graph();
    int[] order = EliminationOrder.of(graph, new BitSet(), 0).variables();
    EliminationPlan plan = new EliminationPlan(graph.sizes(), graph.scopes(), order, 8);
    BucketTree tree = BucketTree.ofSumProduct(plan, graph.logTables());

    assertThat(plan.isExact()).isFalse();
    assertThat(tree.logTotal()).isGreaterThan(Math.log(new Enumeration(posterior).total));
    int[] states = Arrays.stream(graph.sizes()).map(random::nextInt).toArray();
    double logWeight = tree.logTotal();
    for (int variable : order) {
      double[] residuals = new double[graph.sizes()[variable]];
      tree.computeResiduals(variable, states, residuals);
      assertThat(Arrays.stream(residuals).map(Math::exp).sum()).isLessThan(1 + 1e-9);
      logWeight += residuals[states[variable]];
    }
    assertThat(logWeight)
        .isCloseTo(Math.log(Enumeration.computeWeight(posterior.model(), states)), within(1e-9));
  }

  @Test
  void beliefPropagationIsExactOnATree() {
    Random random = new Random(1);
    MixedMarkovModelBuilder model =
        MixedMarkovModel.builder().regular(Models.createSiteNames(7), "0", "1", "2");
    for (int child = 1; child < 7; child += 2) {
      model
          .clique("x" + child / 2, "x" + child, "x" + (child + 1))
          .weights(random.doubles(27).map(u -> u < 0.3 ? 0 : u).toArray());
    }
    Posterior posterior = model.build().given(Map.of("x6", "1"));
    Enumeration expected = new Enumeration(posterior);
    Inference inference = createInference(posterior, Method.BP, SHORT_RUN);
    assertThat(expected.distanceTo(inference.marginals().probabilities())).isLessThan(1e-6);
    assertThat(inference.marginals().accuracy()).isEqualTo(new Accuracy.BeliefPropagation(true));
    assertThat(inference.logPartition().value()).isCloseTo(Math.log(expected.total), within(1e-6));
  }

  /** Every gate's output follows from its inputs, so there is one solution for each input. */
  @Test
  void countsAndStartsACircuitThatIsTooWideForAJunctionTree() {
    Random random = new Random(1);
    MixedMarkovModelBuilder builder =
        MixedMarkovModel.builder().regular(Models.createSiteNames(250), "0", "1");
    for (int gate = 12; gate < 250; gate++) {
      int[] inputs = random.ints(0, gate).distinct().limit(2).toArray();
      boolean isXor = gate % 2 == 0;
      builder
          .clique("x" + inputs[0], "x" + inputs[1], "x" + gate)
          .interaction(x -> x[2] == (isXor ? x[0] ^ x[1] : 1 - x[0] * x[1]) ? 1 : 0);
    }
    Posterior circuit = builder.build().prior();
    Inference inference =
        createInference(circuit, Method.AUTOMATIC, SHORT_RUN.withTimeLimit(Duration.ofMillis(300)));
    LogPartition count = inference.logPartition();
    assertThat(count.isExact()).isFalse();
    assertThat(count.value()).isCloseTo(12 * Math.log(2), within(0.3));
    assertThat(inference.findMode().isOptimal()).isTrue();
    assertThat(createInference(circuit, Method.ICM, SHORT_RUN.withChains(2)).map().logWeight())
        .isZero();
  }

  /** Twelve pigeons in eleven holes defeat propagation, and need a long search to refute. */
  @Test
  void anUndecidedSearchDoesNotBlameTheEvidence() {
    List<String> pigeons = Models.createSiteNames(12);
    MixedMarkovModelBuilder model =
        MixedMarkovModel.builder()
            .regular(pigeons, Models.createSiteNames(11).toArray(String[]::new));
    for (int i = 0; i < pigeons.size(); i++) {
      for (String other : pigeons.subList(0, i)) {
        model.clique(other, pigeons.get(i)).interaction(x -> x[0] == x[1] ? 0 : 1);
      }
    }
    assertThatThrownBy(createInference(model.build().prior(), Method.AUTOMATIC, SHORT_RUN)::map)
        .hasMessageContaining("neither found")
        .hasMessageContaining("'timeLimit'");
  }

  @Test
  void aBudgetTooSmallForAProofGivesBoundsAndTheSameAnswerOnAnyThreadCount() {
    Posterior glass = Models.createSpinGlass(new Random(1), 14, 4).prior();
    Inference exact = createInference(glass, Method.EXACT, SamplingSettings.DEFAULT);
    SamplingSettings settings = SHORT_RUN.withTimeLimit(Duration.ofMillis(2));
    Mode mode = createInference(glass, Method.AUTOMATIC, settings).findMode();
    assertThat(exact.findMode().logWeight()).isBetween(mode.logWeight() - 1e-9, mode.upperBound());
    assertThat(mode.diagnostics()).singleElement().asString().contains("not proved");
    LogPartition partition = createInference(glass, Method.AUTOMATIC, settings).logPartition();
    assertThat(partition.upperBound()).isGreaterThan(exact.logPartition().value());
    assertThat(
            new Inference(glass, Method.AUTOMATIC, settings, new LocalEngine(3, Progress.NONE))
                .logPartition())
        .isEqualTo(partition);
  }

  private static Inference createInference(
      Posterior posterior, Method method, SamplingSettings settings) {
    return new Inference(posterior, method, settings, Engine.sequential());
  }
}
