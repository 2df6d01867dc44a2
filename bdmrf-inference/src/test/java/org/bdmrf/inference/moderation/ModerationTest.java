package org.bdmrf.inference.moderation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.inference.conditional.Families.gaussian;
import static org.bdmrf.inference.conditional.Families.named;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.function.Curve;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class ModerationTest {
  private static final Plugins PLUGINS = Plugins.load();
  private static final Engine ENGINE = Engine.sequential();
  private static final Learner LEARNER = new Learner(PLUGINS.estimator("lasso"), ENGINE);

  /** The moderator m, and a chain a - b - c - d - e of Gaussians whose means are not zero. */
  private static ModelBuilder buildChain(Family moderator) {
    ModelBuilder model = Model.builder().block("first").variable("m", moderator);
    model.block("rest", "first");
    List.of("a", "b", "c", "d", "e").forEach(name -> model.variable(name, gaussian(1), 0.5));
    return model.term(0.3, "a", "b").term(0.3, "b", "c").term(-0.3, "c", "d").term(0.3, "d", "e");
  }

  private static Table draw(Model model, int rows, long seed) {
    return new Simulator(model, SimulationSettings.DEFAULT.withSeed(seed)).draw(rows, ENGINE);
  }

  /** Fits with the true families, all in one block. */
  private static ModeratedFit fit(Model truth, Table table, Moderation moderation) {
    TableSpec spec = new TableSpec();
    for (Variable variable : truth.graph().variables()) {
      spec = spec.family(variable.name(), variable.family().name());
    }
    ModeratedFit fit =
        LEARNER.fit(
            spec.describe(table, PLUGINS, ENGINE).dataset(), moderation, FitSettings.DEFAULT);
    assertThat(Normalizability.of(fit.fit().model()).answer()).isEqualTo(Verdict.Answer.YES);
    return fit;
  }

  private static double getWeight(ModeratedFit fit, String value, String from, String to) {
    return fit.at(Map.of("m", value)).edges().stream()
        .filter(edge -> edge.from().equals(from) && edge.to().equals(to))
        .findFirst()
        .orElseThrow()
        .weight();
  }

  private static List<String> listTerms(ModeratedFit fit) {
    return fit.interactions().stream().map(term -> String.join("", term.variables())).toList();
  }

  private static void assertSimulatesLike(ModeratedFit fit, Table table) {
    Table drawn = draw(fit.fit().model(), 6000, 99);
    for (Variable variable : fit.data().graph().variables()) {
      double[] data = variable.encode(table.column(variable.name()));
      double[] simulated = variable.encode(drawn.column(variable.name()));
      assertThat(computeMean(simulated))
          .isCloseTo(computeMean(data), within(0.1 * computeStandardDeviation(data)));
      assertThat(computeStandardDeviation(simulated) / computeStandardDeviation(data))
          .isBetween(0.92, 1.08);
    }
  }

  private static double computeMean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static double computeStandardDeviation(double[] values) {
    double mean = computeMean(values);
    return Math.sqrt(
        computeMean(Arrays.stream(values).map(x -> (x - mean) * (x - mean)).toArray()));
  }

  @Test
  void aBinaryModeratorGivesEachGroupItsWeights() {
    Model truth =
        buildChain(named("bernoulli")).term(-0.4, "m", "a", "b").term(0.35, "m", "a", "e").build();
    Table table = draw(truth, 3000, 1);
    ModeratedFit fit = fit(truth, table, Moderation.by("m"));

    assertThat(listTerms(fit)).containsExactlyInAnyOrder("mab", "mae");
    List<String> levels = fit.typicalValues("m");
    assertThat(getWeight(fit, levels.get(0), "a", "b")).isCloseTo(0.3, within(0.07));
    assertThat(getWeight(fit, levels.get(1), "a", "b")).isCloseTo(-0.1, within(0.07));
    assertThat(getWeight(fit, levels.get(0), "a", "e")).isCloseTo(0, within(0.07));
    assertThat(getWeight(fit, levels.get(1), "a", "e")).isCloseTo(0.35, within(0.07));
    assertSimulatesLike(fit, table);
  }

  @Test
  void aContinuousModeratorActsThroughABoundedFunction() {
    Member bounded = new Member("m", Curve.TANH.function(0, 10));
    Model truth =
        buildChain(gaussian(100)).term(0.3, bounded, new Member("b"), new Member("c")).build();
    Table table = draw(truth, 3000, 2);
    ModeratedFit fit = fit(truth, table, Moderation.by("m"));

    assertThat(listTerms(fit)).containsExactly("mbc");
    for (int m : new int[] {-10, 0, 10}) {
      assertThat(getWeight(fit, "" + m, "b", "c"))
          .isCloseTo(0.3 + 0.3 * Math.tanh(m / 10.0), within(0.07));
    }
    assertSimulatesLike(fit, table);
  }

  @Test
  void aModeratorMayHaveManyLevels() {
    Model truth =
        buildChain(named("categorical"))
            .term(0.6, new Member("m", 1), new Member("c"), new Member("d"))
            .build();
    Table table = draw(truth, 3000, 3);
    ModeratedFit fit = fit(truth, table, Moderation.by("m"));

    assertThat(listTerms(fit)).containsExactly("mcd");
    assertThat(
            Stream.of("a", "b", "c")
                .mapToDouble(level -> getWeight(fit, level, "c", "d"))
                .toArray())
        .containsExactly(new double[] {-0.3, 0.3, -0.3}, within(0.09));
    assertSimulatesLike(fit, table);
  }

  @Test
  void termsOfThreeAndFourBinariesAreFoundUnnamed() {
    ModelBuilder model = Model.builder().block("all");
    "abcdefg".chars().forEach(name -> model.variable("" + (char) name, named("ising")));
    Model truth =
        model.term(0.3, "a", "d").term(0.3, "a", "b", "c").term(-0.25, "d", "e", "f", "g").build();
    Table table = draw(truth, 3000, 4);
    ModeratedFit fit = fit(truth, table, Moderation.upTo(4));

    assertThat(listTerms(fit)).startsWith("abc", "defg").hasSizeLessThanOrEqualTo(4);
    assertThat(fit.interactions().get(0).weight()).isCloseTo(0.3, within(0.06));
    assertThat(fit.interactions().get(1).weight()).isCloseTo(-0.25, within(0.06));
    assertSimulatesLike(fit, table);
  }

  @Test
  void oneOfThreeGaussiansIsBounded() {
    Member bounded = new Member("m", Curve.TANH.function());
    Model truth =
        buildChain(gaussian(1)).term(0.3, bounded, new Member("b"), new Member("c")).build();
    Table table = draw(truth, 3000, 5);
    ModeratedFit fit = fit(truth, table, Moderation.upTo(3));

    assertThat(listTerms(fit)).containsExactly("bcm");
    assertThat(fit.interactions().get(0).factors())
        .filteredOn(f -> f.function() != null)
        .hasSize(1);
    assertSimulatesLike(fit, table);
  }

  @Test
  void pairwiseDataSeldomGiveATerm() {
    Model truth = buildChain(named("bernoulli")).term(0.8, "m", "a").build();
    long falsePositiveCount =
        IntStream.range(0, 40)
            .filter(seed ->
                !listTerms(fit(truth, draw(truth, 400, seed), Moderation.by("m"))).isEmpty())
            .count();
    assertThat(falsePositiveCount).isLessThanOrEqualTo(5);
  }

  @Test
  void aTermThatWouldNotNormalizeFarOutIsShrunk() {
    Member bounded = new Member("m", Curve.TANH.function(0, 0.2));
    Model truth =
        buildChain(gaussian(1)).term(0.55, bounded, new Member("a"), new Member("b")).build();
    ModeratedFit fit = fit(truth, draw(truth, 3000, 6), Moderation.by("m"));

    assertThat(listTerms(fit)).contains("mab");
    assertThat(fit.fit().diagnostics())
        .map(Diagnostic::toString)
        .anyMatch(note -> note.contains("at every value of their moderators"));

    // The term keeps its estimated weight, which is above that of the joint model.
    double estimated = findTripleWeight(fit.fit().estimate().conditionals());
    assertThat(fit.interactions().getFirst().weight()).isEqualTo(estimated);
    assertThat(findTripleWeight(fit.fit().model())).isStrictlyBetween(0.0, 0.99 * estimated);
  }

  private static double findTripleWeight(Model model) {
    return model.terms().stream()
        .filter(term -> term.members().size() == 3)
        .findFirst()
        .orElseThrow()
        .weight();
  }

  /** Fits rows of the moderator m and of v1, v2 and so on, which no joint model generated. */
  private static ModeratedFit fitRows(int rowCount, long seed, Function<Random, double[]> drawRow) {
    Random random = new Random(seed);
    List<double[]> rows = Stream.generate(() -> drawRow.apply(random)).limit(rowCount).toList();
    Table table =
        new Table(
            "rows.csv",
            IntStream.range(0, rows.getFirst().length)
                .mapToObj(k ->
                    new NumberColumn(
                        k == 0 ? "m" : "v" + k, rows.stream().mapToDouble(row -> row[k]).toArray()))
                .toList());
    return LEARNER.fit(
        new TableSpec().family("v*", "gaussian").describe(table, PLUGINS, ENGINE).dataset(),
        Moderation.by("m"),
        FitSettings.DEFAULT);
  }

  /**
   * The slope of v1 on v2 hardly changes, since the residual variance of v1 falls as the weight
   * rises.
   */
  @Test
  void aModeratedRegressionSlopeIsFound() {
    for (int seed = 0; seed < 4; seed++) {
      ModeratedFit fit =
          fitRows(
              200,
              seed,
              random -> {
                double m = random.nextInt(2);
                double cause = random.nextGaussian();
                return new double[] {
                  m,
                  cause,
                  (1 + 1.5 * m) * cause + random.nextGaussian(),
                  cause + random.nextGaussian()
                };
              });
      assertThat(listTerms(fit)).startsWith("mv1v2");
      assertThat(fit.interactions().getFirst().weight()).isCloseTo(1.5, within(0.6));
      assertThat(fit.at(Map.of("m", "1")).edges().getFirst().strength()).isBetween(0.7, 0.95);
      assertThat(fit.fit().estimate().pairs().count(PairEvidence.Status.PRESENT))
          .isEqualTo(fit.fit().edges().stream().filter(edge -> !fit.fit().isUntested(edge)).count())
          .isLessThan(fit.fit().edges().size());
    }
  }

  @Test
  void aModeratedVarianceSeldomGivesATerm() {
    assertThat(
            IntStream.range(0, 20)
                .mapToObj(seed ->
                    fitRows(
                        500,
                        seed,
                        random -> {
                          double m = random.nextInt(2);
                          double cause = (1 + m) * random.nextGaussian();
                          return new double[] {m, cause, 0.7 * cause + random.nextGaussian()};
                        }))
                .flatMap(fit -> listTerms(fit).stream()))
        .hasSizeLessThanOrEqualTo(3);
  }

  @Test
  void aCurvedEffectOfTheModeratorGivesNoTerm() {
    ModeratedFit fit =
        fitRows(
            1000,
            1,
            random -> {
              double m = random.nextGaussian();
              return new double[] {m, m + random.nextGaussian(), m * m + random.nextGaussian()};
            });
    assertThat(listTerms(fit)).isEmpty();
    assertThat(fit.fit().edges())
        .map(edge -> edge.from() + edge.to())
        .containsExactlyInAnyOrder("mv1", "mv2");
  }

  @Test
  void aHiddenFactorIsAdjustedFor() {
    ModeratedFit fit =
        fitRows(
            200,
            1,
            random -> {
              double factor = random.nextGaussian();
              return IntStream.range(0, 52)
                  .mapToDouble(k -> k == 0 ? random.nextInt(2) : factor + random.nextGaussian())
                  .toArray();
            });
    assertThat(fit.fit().factors()).hasSize(1);
    assertThat(fit.fit().edges()).hasSizeLessThanOrEqualTo(3);
  }

  @Test
  void tooManyTermsAreRejected() {
    ModelBuilder model = Model.builder().block("all");
    IntStream.range(0, 45).forEach(i -> model.variable("v" + i, named("ising")));
    Model truth = model.build();
    assertThatThrownBy(() -> fit(truth, draw(truth, 30, 7), Moderation.upTo(4)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("over 100,000 possible terms");
  }
}
