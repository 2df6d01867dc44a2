package org.bdmrf.mixedmarkov;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.bdmrf.mixedmarkov.examples.PaperModels;
import org.bdmrf.mixedmarkov.graph.LocalCharacteristic;
import org.bdmrf.mixedmarkov.model.Configuration;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.query.Inference;
import org.bdmrf.mixedmarkov.query.Method;
import org.bdmrf.mixedmarkov.result.Accuracy;
import org.bdmrf.mixedmarkov.result.LogPartition;
import org.bdmrf.mixedmarkov.result.Marginals;
import org.bdmrf.mixedmarkov.sampled.SampledInference;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.registry.Plugins;
import org.bdmrf.sampling.Chain;
import org.bdmrf.sampling.ChainSummary;
import org.bdmrf.sampling.Sampler;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.bdmrf.task.Seeds;
import org.junit.jupiter.api.Test;

class SampledInferenceTest {
  private static final SamplingSettings SHORT_RUN =
      SamplingSettings.DEFAULT.withChains(4).withSweeps(4000);

  @Property(tries = 20, seed = "1")
  void marginalsLieWithinTheirErrors(@ForAll long seed, @ForAll boolean randomScan) {
    Random random = new Random(seed);
    Posterior posterior =
        Models.observeRandomly(Models.createRandomModel(random, 0.08), random, 0.15);
    Enumeration expected = new Enumeration(posterior);
    Assume.that(expected.total > 0);
    Sampler<Posterior> sampler =
        Plugins.load().sampler(Posterior.class, randomScan ? "random-gibbs" : "gibbs");
    ChainSummary[][] actual =
        ((Accuracy.MarkovChains)
                createInference(posterior, SHORT_RUN.withSampler(sampler)).marginals().accuracy())
            .summaries();
    for (int variable = 0; variable < actual.length; variable++) {
      for (int state = 0; state < actual[variable].length; state++) {
        ChainSummary summary = actual[variable][state];
        assertThat(summary.mean())
            .isCloseTo(
                expected.marginals[variable][state], within(5 * summary.standardError() + 5e-4));
      }
    }
  }

  @Property(tries = 15, seed = "1")
  void annealingFindsTheModeAndThePartition(@ForAll long seed) {
    Random random = new Random(seed);
    Posterior posterior =
        Models.observeRandomly(Models.createRandomModel(random, 0.05), random, 0.15);
    Enumeration expected = new Enumeration(posterior);
    Assume.that(expected.total > 0);
    SampledInference sampled = createInference(posterior, SamplingSettings.DEFAULT.withSweeps(100));
    assertThat(sampled.anneal().logWeight()).isCloseTo(Math.log(expected.maxWeight), within(1e-9));
    LogPartition partition = sampled.logPartition();
    assertThat(partition.value())
        .isCloseTo(Math.log(expected.total), within(4 * partition.standardError() + 1e-9));
  }

  @Property(tries = 20, seed = "1")
  void iteratedConditionalModesEndsAtALocalMode(@ForAll long seed) {
    MixedMarkovModel model = Models.createRandomModel(new Random(seed), 0);
    Configuration mode = createInference(model.prior(), SHORT_RUN).iteratedConditionalModes();
    for (int variable = 0; variable < model.variables().size(); variable++) {
      double[] local = LocalCharacteristic.of(mode, model.name(variable));
      assertThat(local[mode.state(variable)])
          .isCloseTo(Arrays.stream(local).max().orElseThrow(), within(1e-9));
    }
  }

  @Test
  void twoTemplatesMatchTheirKnownMoments() {
    Chain chain = SHORT_RUN.sampler().start(PaperModels.twoTemplates(100).prior(), Seeds.stream(1));
    double ones = 0;
    double distance = 0;
    for (int sweep = 0; sweep < 50_000; sweep++) {
      chain.sweep();
      ones += chain.value((int) chain.value(100));
      distance += Math.abs(chain.value(100) - chain.value(101));
    }
    assertThat(ones / 50_000).isCloseTo(0.939089, within(0.006));
    assertThat(distance / 50_000).isCloseTo(5.252939, within(0.12));
  }

  @Test
  void clustersCrossAHardConstraintWhereNoTreeFits() {
    List<String> sites = Models.createSiteNames(600);
    MixedMarkovModelBuilder model = MixedMarkovModel.builder().regular(sites, "0", "1");
    model
        .address("a", sites)
        .address("b", sites)
        .clique("a", "b")
        .interaction(at -> at[0] == at[1] ? 0 : 1);
    sites.forEach(site -> model.clique(site).weights(1, 1));
    model.regular("copy", "0", "1").clique("copy", "*a").weights(1, 0, 0, 1);
    model.clique("*a", "*b").weights(1, 0, 0, 3);
    assertThat(
            createInference(model.build().prior(), SHORT_RUN).marginals().probability("copy", "1"))
        .isCloseTo(0.75, within(0.02));
  }

  @Test
  void findsADominantModeFarFromEveryStart() {
    List<String> sites = Models.createSiteNames(30);
    MixedMarkovModelBuilder model =
        MixedMarkovModel.builder().regular(sites, "0", "1").regular("all", "0", "1");
    sites.forEach(site -> model.clique("all", site).weights(1, 1, 0, 2));
    model.clique("all").weights(1, 3);
    Marginals marginals =
        createInference(model.build().prior(), SHORT_RUN.withSweeps(20_000)).marginals();
    assertThat(marginals.probability("all", "1")).isCloseTo(0.75, within(0.05));
  }

  @Test
  void aStronglyCoupledModelMixes() {
    MixedMarkovModelBuilder model =
        Models.addGrid(MixedMarkovModel.builder(), 12, 1000, 1, 1, 1000);
    Posterior coupled =
        model.regular("loose", "0", "1").clique("g0", "loose").weights(2, 1, 1, 2).build().prior();
    assertThat(createInference(coupled, SHORT_RUN).marginals().probability("g0", "1"))
        .isCloseTo(0.5, within(0.07));
  }

  @Test
  void rejectsUnmixedChains() {
    Posterior bimodal =
        Models.addGrid(MixedMarkovModel.builder(), 12, 20, 1, 1, 20).build().prior();
    assertThatThrownBy(
            () -> createInference(bimodal, SamplingSettings.DEFAULT.withSweeps(400)).marginals())
        .hasMessageContaining("the chains still disagree on 'g");
  }

  @Test
  void estimatesTheProbabilityOfEvidence() {
    Posterior posterior =
        Models.addGrid(MixedMarkovModel.builder(), 4, 2, 1, 1, 2).build().given(Map.of("g5", "1"));
    LogPartition evidence =
        new Inference(
                posterior,
                Method.ANNEAL,
                SamplingSettings.DEFAULT.withSweeps(300),
                Engine.sequential())
            .logProbabilityOfEvidence();
    assertThat(evidence.value()).isCloseTo(Math.log(0.5), within(4 * evidence.standardError()));
    assertThat(evidence.standardError()).isLessThan(0.05);
  }

  @Test
  void threadsDoNotChangeTheAnswer() {
    Posterior posterior = PaperModels.twoTemplates(8).prior();
    assertThat(
            new SampledInference(posterior, SHORT_RUN, new LocalEngine(3, Progress.NONE))
                .marginals()
                .probabilities())
        .isEqualTo(createInference(posterior, SHORT_RUN).marginals().probabilities());
  }

  private static SampledInference createInference(Posterior posterior, SamplingSettings settings) {
    return new SampledInference(posterior, settings, Engine.sequential());
  }
}
