package org.bdmrf.inference.conditional;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.inference.prediction.Prediction;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.sampling.BlockGibbsSampler;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Pointer;
import org.bdmrf.model.Term;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Compares with sums over the joint distribution of the pointer, its child and a neighbor. */
class PointerMixtureTest {
  private static final Plugins PLUGINS = Plugins.load();
  private static final double INTERCEPT = 0.3;
  private static final double COUPLING = -0.7;
  private static final double NEIGHBOR_INPUT = -0.2;
  private static final int COUNT_LIMIT = 60;

  @Test
  void predictionsAndPosteriorsAreThoseOfTheJointDistribution() {
    Table row =
        new Table(
            "row",
            List.of(
                new NumberColumn("x", new double[] {1, 1}),
                new NumberColumn("c", new double[] {1, 1}),
                new NumberColumn("y", new double[] {3, Double.NaN}),
                new NumberColumn("z", new double[] {1, 1})));
    Predictor predictor = Predictor.of(createModel("poisson"), row);
    Prediction prediction = predictor.predict("y");

    double[] weights =
        IntStream.range(0, COUNT_LIMIT).mapToDouble(y -> sumTargets(true, 1, 1, y, 1)).toArray();
    double total = Arrays.stream(weights).sum();
    double mean = IntStream.range(0, COUNT_LIMIT).mapToDouble(y -> y * weights[y] / total).sum();
    double prior =
        IntStream.range(0, COUNT_LIMIT).mapToDouble(y -> computeWeight(true, 1, 1, 0, y, 1)).sum();
    assertThat(prediction.means()[0]).isCloseTo(mean, within(1e-9));
    assertThat(prediction.logLikelihoods()[0])
        .isCloseTo(Math.log(weights[3] / total), within(1e-9));
    double[][] posteriors =
        predictor.computePointerPosteriors(Engine.sequential()).getFirst().probabilities();
    assertThat(posteriors[0][0])
        .isCloseTo(computeWeight(true, 1, 1, 0, 3, 1) / weights[3], within(1e-9));
    assertThat(posteriors[1][0]).isCloseTo(prior / total, within(1e-9));
  }

  /** The reference sums over the missing target x, and normalizes the child's block given x. */
  @Test
  void aMissingTargetIsSummedOut() {
    Table row =
        new Table(
            "row",
            List.of(
                new NumberColumn("c", new double[] {1}),
                new NumberColumn("y", new double[] {6}),
                new NumberColumn("z", new double[] {0})));
    double selected = 0;
    double total = 0;
    for (int x = 0; x < 2; x++) {
      double normalizer = 0;
      for (int y = 0; y < COUNT_LIMIT; y++) {
        normalizer += sumTargets(true, x, 1, y, 0) + sumTargets(true, x, 1, y, 1);
      }
      selected += computeWeight(true, x, 1, 0, 6, 0) / normalizer;
      total += sumTargets(true, x, 1, 6, 0) / normalizer;
    }

    double[][] posteriors =
        Predictor.of(createModel("poisson"), row)
            .computePointerPosteriors(Engine.sequential())
            .getFirst()
            .probabilities();

    assertThat(posteriors[0][0]).isCloseTo(selected / total, within(0.01));
  }

  /** A binary child is enumerated with its neighbor, and a count takes a chain. */
  @ParameterizedTest
  @CsvSource({"bernoulli, 0", "bernoulli, 1", "poisson, 1"})
  void drawsHaveTheMeanOfTheJointDistribution(String family, int context) {
    boolean isCount = family.equals("poisson");
    SimulationSettings settings =
        new SimulationSettings(
            1, Map.of("x", "1", "c", "" + context), Map.of(), new BlockGibbsSampler());
    Model model = createModel(family);
    Table table = new Simulator(model, settings).draw(10_000, new SplittableRandom(1));

    double total = 0;
    double sum = 0;
    for (int y = 0; y < (isCount ? COUNT_LIMIT : 2); y++) {
      double weight = sumTargets(isCount, 1, context, y, 0) + sumTargets(isCount, 1, context, y, 1);
      total += weight;
      sum += y * weight;
    }
    double[] draws = model.graph().variable(2).encode(table.column("y"));
    assertThat(Arrays.stream(draws).average().orElseThrow())
        .isCloseTo(sum / total, within(isCount ? 0.1 : 0.015));
  }

  @Test
  void aTargetThatLeavesTheNaturalDomainDoesNotNormalize() {
    Model model =
        Model.builder()
            .block("parents")
            .variable("x", createFamily("bernoulli"))
            .block("children", "parents")
            .variable("y", createFamily("exponential"), -1)
            .build();

    assertThat(Normalizability.of(model.withPointers(List.of(createPointer(0.9)))).answer())
        .isEqualTo(Verdict.Answer.YES);
    assertThat(Normalizability.of(model.withPointers(List.of(createPointer(1.1)))).answer())
        .isEqualTo(Verdict.Answer.NO);
  }

  @Test
  void aTargetMustBeAParent() {
    Pointer.Target sibling = new Pointer.Target("z", 0, List.of(), new double[1], List.of());
    Pointer pointer = new Pointer("y", List.of(sibling), new double[1]);

    assertThatThrownBy(() -> createModel("poisson").withPointers(List.of(pointer)))
        .hasMessageContaining("'z', which is in no parent block");
  }

  private static double sumTargets(boolean isCount, int x, int c, int y, int z) {
    return computeWeight(isCount, x, c, 0, y, z) + computeWeight(isCount, x, c, 1, y, z);
  }

  /** Target 0 is x, and target 1 is nil. */
  private static double computeWeight(boolean isCount, int x, int c, int target, int y, int z) {
    double odds = Math.exp(0.5 - 2 * c);
    double eta = INTERCEPT + (target == 0 ? 0.4 + 1.2 * x : 0);
    double rate = Math.exp(eta + NEIGHBOR_INPUT);
    double factorial = IntStream.rangeClosed(1, y).asDoubleStream().reduce(1, (a, b) -> a * b);
    return (target == 0 ? odds : 1)
        * Math.exp((eta + COUPLING * z) * y)
        / (isCount ? Math.exp(rate) * factorial : 1 + rate);
  }

  private static Model createModel(String family) {
    Family binary = createFamily("bernoulli");
    List<Term> context = List.of(new Term(List.of(new Member("c")), -2));
    List<Pointer.Target> targets =
        List.of(
            new Pointer.Target("x", 0.5, context, new double[] {0.4}, createTerms(1.2)),
            new Pointer.Target(Pointer.NIL, 0, List.of(), new double[1], List.of()));
    return Model.builder()
        .block("parents")
        .variable("x", binary)
        .variable("c", binary)
        .block("children", "parents")
        .variable("y", createFamily(family), INTERCEPT)
        .variable("z", binary)
        .term(COUPLING, "y", "z")
        .build()
        .withPointers(List.of(new Pointer("y", targets, new double[] {NEIGHBOR_INPUT})));
  }

  private static Pointer createPointer(double weight) {
    Pointer.Target target =
        new Pointer.Target("x", 0, List.of(), new double[1], createTerms(weight));
    return new Pointer("y", List.of(target), new double[1]);
  }

  private static List<Term> createTerms(double weight) {
    return List.of(new Term(List.of(new Member("x"), new Member("y")), weight));
  }

  private static Family createFamily(String name) {
    return PLUGINS.family(name).create(FamilyOptions.NONE);
  }
}
