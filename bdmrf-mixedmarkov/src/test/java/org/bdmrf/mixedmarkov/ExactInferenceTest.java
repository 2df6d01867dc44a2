package org.bdmrf.mixedmarkov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Table;
import org.bdmrf.mixedmarkov.elimination.BucketTree;
import org.bdmrf.mixedmarkov.elimination.EliminationOrder;
import org.bdmrf.mixedmarkov.elimination.FactorGraph;
import org.bdmrf.mixedmarkov.elimination.LogSum;
import org.bdmrf.mixedmarkov.elimination.ScoredStates;
import org.bdmrf.mixedmarkov.exact.ExactInference;
import org.bdmrf.mixedmarkov.exact.Storage;
import org.bdmrf.mixedmarkov.examples.PaperModels;
import org.bdmrf.mixedmarkov.field.Encoding;
import org.bdmrf.mixedmarkov.field.PlannedField;
import org.bdmrf.mixedmarkov.field.ReducedField;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.query.Inference;
import org.bdmrf.mixedmarkov.query.Method;
import org.bdmrf.mixedmarkov.result.Marginals;
import org.bdmrf.mixedmarkov.result.Mode;
import org.bdmrf.mixedmarkov.sampled.SampledInference;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class ExactInferenceTest {
  @Property(tries = 120, seed = "1")
  void agreesWithEnumerationInBothEncodings(@ForAll long seed) {
    Random random = new Random(seed);
    Posterior posterior =
        Models.observeRandomly(Models.createRandomModel(random, 0.1), random, 0.25);
    MixedMarkovModel model = posterior.model();
    Enumeration expected = new Enumeration(posterior);
    if (expected.total == 0) {
      assertThatThrownBy(() -> createExact(posterior).marginals())
          .isInstanceOf(InputException.class);
      return;
    }
    for (Encoding encoding : Encoding.values()) {
      PlannedField planned = PlannedField.of(posterior, encoding, 1L << 30).orElseThrow();
      BucketTree sum = BucketTree.ofSumProduct(planned.plan(), planned.field().buildLogTables());
      assertThat(sum.logTotal()).isCloseTo(Math.log(expected.total), within(1e-10));
      double[][] cells = sum.computeProbabilities();
      double[][] marginals = new double[model.variables().size()][];
      Arrays.setAll(
          marginals,
          v ->
              planned
                  .field()
                  .decodeMarginal(v, model.size(v), cells[planned.field().getMarginalFactor(v)]));
      assertThat(expected.distanceTo(marginals)).isLessThan(1e-10);
      BitSet all = new BitSet();
      all.set(0, planned.field().sizes().length);
      int[] mode = BucketTree.of(planned.plan(), planned.field().buildLogTables(), all).findMode();
      assertThat(
              Enumeration.computeWeight(model, planned.field().decode(mode)) / expected.maxWeight)
          .isCloseTo(1, within(1e-10));
    }
  }

  @Property(tries = 40, seed = "1")
  void marginalModesAgreeWithEnumeration(@ForAll long seed) {
    Random random = new Random(seed);
    Posterior posterior =
        Models.observeRandomly(Models.createRandomModel(random, 0.05), random, 0.2);
    Enumeration expected = new Enumeration(posterior);
    Assume.that(expected.total > 0);
    expected.assertMarginalMode(
        createExact(posterior).findMarginalMode(Models.selectNames(posterior.model(), random)));
  }

  @Property(tries = 10, seed = "1")
  void conditionsWhereMemoryIsShort(@ForAll long seed) {
    Posterior posterior = Models.createDenseModel(new Random(seed), 0.03).prior();
    Enumeration expected = new Enumeration(posterior);
    ReducedField field = ReducedField.of(posterior, 1 << 20).orElseThrow();
    BitSet none = new BitSet();
    assertThat(planWithCutset(field, none, Storage.PENDING_MESSAGES).computeLogPartition())
        .isCloseTo(Math.log(expected.total), within(1e-10));
    double[][] cells =
        planWithCutset(field, none, Storage.PROBABILITIES).computeProbabilities().orElseThrow();
    assertThat(expected.distanceTo(field.decodeMarginals(cells))).isLessThan(1e-10);
    int[] query = {1, 3, 4, 6, 7, 9};
    ScoredStates best =
        planWithCutset(field, field.encodeVariables(query), Storage.ALL_MESSAGES).findMode();
    expected.assertMarginalMode(
        new Mode(posterior.model(), query, field.decode(best.states()), best.logWeight(), 0));
    double[][] frequencies = new double[expected.marginals.length][2];
    for (int[] draw :
        planWithCutset(field, none, Storage.ALL_MESSAGES)
            .drawSamples(4000, new Random(seed), field::decode)) {
      IntStream.range(0, draw.length).forEach(v -> frequencies[v][draw[v]] += 1 / 4000.0);
    }
    assertThat(expected.distanceTo(frequencies)).isLessThan(0.035);
  }

  @Test
  void aQueryThatIsStoppedAtAnyBucketGivesNoResult() {
    ReducedField field =
        ReducedField.of(Models.createDenseModel(new Random(1), 0).prior(), 1 << 20).orElseThrow();
    List<Function<ExactInference, ?>> queries =
        List.of(
            ExactInference::computeLogPartition,
            ExactInference::computeProbabilities,
            ExactInference::findMode);
    for (Function<ExactInference, ?> query : queries) {
      for (int limit = 0; limit < 16; limit++) {
        AtomicInteger remaining = new AtomicInteger(limit);
        ExactInference exact = planWithCutset(field, new BitSet(), Storage.ALL_MESSAGES);
        assertThat(exact.runUnless(() -> remaining.getAndDecrement() == 0, query)).isEmpty();
      }
    }
  }

  /** Sweeping by rows takes 360 × 2²¹ cells, and minimum fill far more. */
  @Test
  void crossesAGridByItsDiagonalsInAnyNumbering() {
    FactorGraph grid =
        ReducedField.of(Models.createSpinGlass(new Random(1), 20, 1).prior(), 1 << 20)
            .orElseThrow()
            .graph();
    int[][] scopes = new int[grid.scopes().length][];
    Arrays.setAll(scopes, i -> Arrays.stream(grid.scopes()[i]).map(v -> v * 173 % 400).toArray());
    FactorGraph shuffled = new FactorGraph(grid.sizes(), scopes, grid.logTables());
    assertThat(EliminationOrder.of(shuffled, new BitSet(), 0).cells()).isLessThan(80 << 21);
  }

  @Test
  void addsLogarithmsToRoundingError() {
    for (double difference = 0; difference < 40; difference += 0.0137) {
      assertThat(LogSum.add(-difference, 0))
          .isCloseTo(Math.log1p(Math.exp(-difference)), within(3e-16));
    }
  }

  @Test
  void matchesTheKnownAnswerForTwoTemplates() {
    Marginals marginals = createExact(PaperModels.twoTemplates(100).prior()).marginals();
    // Both templates' sites: 0.8 * 0.8 * 0.99 for two ones, and so on.
    double underTemplate = (0.6336 + 0.0016) / (0.6336 + 0.0032 + 0.0396);
    double covered = 2 * marginals.probability("a", "x50");
    assertThat(marginals.probability("x50", "1"))
        .isCloseTo(0.3 + covered * (underTemplate - 0.3), within(1e-12));
  }

  @Test
  void aPointerOverThousandsOfSitesNeedsNoQuadraticTable() {
    Posterior posterior = PaperModels.oneTemplate(10_000).given(Map.of("x7", "1"));
    assertThat(PlannedField.of(posterior, 20 << 20)).isPresent();
    assertThat(createExact(posterior).marginals().probability("a", "x7"))
        .isCloseTo(8 / 3.0 / (9999 + 8 / 3.0), within(1e-12));
  }

  @Test
  void worksFarOutsideTheRangeOfADouble() {
    MixedMarkovModelBuilder model = MixedMarkovModel.builder().regular("x", "0", "1");
    for (int i = 0; i < 4; i++) {
      model.clique("x").weights(1e-300, 1e300).clique("x").weights(1e300, 1e-300);
      model.clique("x").weights(1e-300, 1e-300);
    }
    Posterior posterior = model.clique("x").weights(1, 3).build().prior();
    assertThat(createExact(posterior).logPartition().value())
        .isCloseTo(Math.log(4) - 1200 * Math.log(10), within(1e-9));
    Marginals sampled =
        new SampledInference(posterior, SamplingSettings.DEFAULT, Engine.sequential()).marginals();
    assertThat(sampled.probability("x", "1")).isCloseTo(0.75, within(0.01));
  }

  @Test
  void rejectsATreeOverTheMemoryLimit() {
    Posterior grid = Models.addGrid(MixedMarkovModel.builder(), 40, 2, 1, 1, 2).build().prior();
    assertThatThrownBy(() -> createExact(grid).logPartition())
        .hasMessageContaining("Exact inference does not fit");
  }

  @Test
  void simulatedRowsFollowTheModel() {
    Posterior posterior = Models.createGeneNetwork().given(Map.of("A", "on"));
    for (Method method : List.of(Method.EXACT, Method.GIBBS)) {
      Table rows =
          new Inference(posterior, method, SamplingSettings.DEFAULT, Engine.sequential())
              .simulate(10_000);
      long induced =
          IntStream.range(0, rows.rowCount())
              .filter(
                  row -> rows.column(rows.column("C").formatCell(row)).formatCell(row).equals("on"))
              .count();
      assertThat(induced / 10_000.0).isCloseTo(0.9, within(0.012));
    }
  }

  private static ExactInference planWithCutset(
      ReducedField field, BitSet maximized, Storage storage) {
    EliminationOrder order = EliminationOrder.of(field.graph(), maximized, 0);
    long maxBytes = storage == Storage.PROBABILITIES ? 6000 : 3000;
    ExactInference exact =
        ExactInference.plan(field.graph(), order, maximized, storage, maxBytes, 1e9).orElseThrow();
    assertThat(exact.countAssignments()).isGreaterThan(1);
    return exact;
  }

  private static Inference createExact(Posterior posterior) {
    return new Inference(posterior, Method.EXACT, SamplingSettings.DEFAULT, Engine.sequential());
  }
}
