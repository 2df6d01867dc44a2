package org.bdmrf.inference.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.inference.conditional.Families.gaussian;
import static org.bdmrf.inference.conditional.Families.named;
import static org.bdmrf.inference.conditional.Families.truncated;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Table;
import org.bdmrf.function.Curve;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimulatorTest {
  private static final int ROWS = 4000;

  /** The chain is too long to be summed over for each row where it has 14 spins. */
  @ParameterizedTest
  @CsvSource({
    "3, 1, -5, -0.5, 0.4, independence-metropolis",
    "14, 2, -5, -0.5, 0.4, independence-metropolis",
    "14, 12, -5, -0.5, 0.4, independence-metropolis",
    "14, 12, -10, -4, 1.5, exchange"
  })
  void conditioningOnChildrenMatchesEnumeration(
      int length,
      int observedCount,
      double parentField,
      double childField,
      double coupling,
      String method) {
    BinaryChain chain = new BinaryChain(length, parentField, childField, coupling);
    Simulator simulator = new Simulator(chain.createModel(), BinaryChain.observe(observedCount));
    assertThat(simulator.componentSummaries())
        .extracting(Simulator.ComponentSummary::name)
        .contains(method);
    assertMean(
        readColumn(simulator.draw(1000, Engine.sequential()), "p"),
        chain.computePosterior(observedCount)[0]);
  }

  /** The parent is N(0, 1), and the child N(parent, variance). */
  @ParameterizedTest
  @CsvSource({"1, 1.5, independence-metropolis", "0.01, 8, exchange"})
  void aGaussianChildGivesTheConjugatePosterior(double variance, double value, String method) {
    Model model =
        Model.builder()
            .block("one")
            .variable("p", gaussian(1))
            .block("two", "one")
            .variable("c", gaussian(variance))
            .term(1 / variance, "p", "c")
            .build();
    Simulator simulator =
        new Simulator(model, SimulationSettings.DEFAULT.withConditions(Map.of("c", "" + value)));
    double[] parent = readColumn(simulator.draw(ROWS, Engine.sequential()), "p");
    double mean = value / (1 + variance);
    assertThat(simulator.componentSummaries())
        .extracting(Simulator.ComponentSummary::name)
        .contains(method);
    assertMean(parent, mean);
    assertMean(
        Arrays.stream(parent).map(x -> (x - mean) * (x - mean)).toArray(),
        variance / (1 + variance));
  }

  @Test
  void anInterventionMovesItsBlockButNotItsParents() {
    Model model =
        Model.builder()
            .block("one")
            .variable("p", gaussian(1))
            .block("two", "one")
            .variable("c", gaussian(1))
            .variable("d", gaussian(1))
            .term(1, "p", "c")
            .term(0.5, "c", "d")
            .build();
    Table table = draw(model, SimulationSettings.DEFAULT.withInterventions(Map.of("c", "4")));
    assertMean(readColumn(table, "p"), 0);
    assertMean(readColumn(table, "d"), 2);
  }

  /** The weight of a = 1 is exp(b² / 2q) / √q, with b = 6 and q = 2, times exp(-9). */
  @Test
  void aConditionalGaussianWithDistantModesIsExact() {
    Model model =
        Model.builder()
            .block("all")
            .variable("a", named("bernoulli"), -9)
            .variable("g", gaussian(1))
            .term(6, "a", "g")
            .term(-0.5, "a", "g", "g")
            .build();
    Table table = draw(model, SimulationSettings.DEFAULT);
    double probability = 1 / (1 + Math.sqrt(2));
    assertMean(readColumn(table, "a"), probability);
    assertMean(readColumn(table, "g"), 3 * probability);
  }

  /** Given m, the pair has weight w = 0.6 tanh m, and integrates to 1 / √(1 - w²). */
  @Test
  void aModeratorInTheSameBlockMatchesQuadrature() {
    Model model =
        Model.builder()
            .block("all")
            .variable("m", gaussian(1), 0.5)
            .variable("g", gaussian(1))
            .variable("h", gaussian(1))
            .term(0.6, new Member("m", Curve.TANH.function()), new Member("g"), new Member("h"))
            .build();
    double total = 0;
    double product = 0;
    for (double m = -8; m < 8; m += 0.01) {
      double w = 0.6 * Math.tanh(m);
      double weight = Math.exp(0.5 * m - m * m / 2) / Math.sqrt(1 - w * w);
      total += weight;
      product += weight * Math.tanh(m) * w / (1 - w * w);
    }
    Table table = draw(model, SimulationSettings.DEFAULT);
    double[] m = readColumn(table, "m");
    double[] g = readColumn(table, "g");
    double[] h = readColumn(table, "h");
    assertMean(
        IntStream.range(0, ROWS).mapToDouble(i -> Math.tanh(m[i]) * g[i] * h[i]).toArray(),
        product / total);
  }

  /** Given m and p, (g, h) has the precision Q = [1, -0.3; -0.3, 1] and the linear term b. */
  @Test
  void gaussiansBesideACurveAreIntegratedOut() {
    Model model =
        Model.builder()
            .block("one")
            .variable("p", named("bernoulli"))
            .block("two", "one")
            .variable("m", gaussian(1), 0.2)
            .variable("g", gaussian(1))
            .variable("h", gaussian(1), -0.4)
            .term(1.2, new Member("m", Curve.TANH.function()), new Member("g"))
            .term(0.4, "m", "h")
            .term(0.3, "g", "h")
            .term(1.5, "p", "g")
            .build();
    double expected = 0;
    for (int p = 0; p < 2; p++) {
      double total = 0;
      double product = 0;
      for (double m = -10; m < 10; m += 0.01) {
        double b = 1.2 * Math.tanh(m) + 1.5 * p;
        double c = 0.4 * m - 0.4;
        double weight = Math.exp(0.2 * m - m * m / 2 + (b * b + 0.6 * b * c + c * c) / 0.91 / 2);
        total += weight;
        product += weight * m * (b + 0.3 * c) / 0.91;
      }
      expected += product / total / 2;
    }
    Simulator simulator = new Simulator(model, SimulationSettings.DEFAULT);
    assertThat(simulator.componentSummaries().getLast().name()).isEqualTo("collapsed-gibbs");
    Table table = simulator.draw(4 * ROWS, Engine.sequential());
    double[] m = readColumn(table, "m");
    double[] g = readColumn(table, "g");
    assertMean(IntStream.range(0, m.length).mapToDouble(i -> m[i] * g[i]).toArray(), expected);
  }

  @Test
  void rowsOfAChainAreUncorrelatedAndTheSameOnAnyThreads() {
    ModelBuilder builder = Model.builder().block("all").variable("s0", named("ising"));
    IntStream.range(1, 30)
        .forEach(i -> builder.variable("s" + i, named("ising")).term(1, "s" + i, "s" + (i - 1)));
    Simulator simulator = new Simulator(builder.build(), SimulationSettings.DEFAULT);
    Table table = simulator.draw(2000, Engine.sequential());
    double[] one = readColumn(table, "s15");
    double[] other = readColumn(table, "s17");
    assertMean(
        IntStream.range(0, 2000).mapToDouble(i -> one[i] * other[i]).toArray(),
        Math.pow(Math.tanh(1), 2));
    assertMean(IntStream.range(1, 2000).mapToDouble(i -> one[i] * one[i - 1]).toArray(), 0);
    assertThat(readColumn(simulator.draw(2000, new LocalEngine(3, Progress.NONE)), "s15"))
        .isEqualTo(one);
  }

  @Test
  void aModeAtTheUpperBoundIsReported() {
    assertThatThrownBy(() -> new Simulator(createCountModel(8, 0.02), SimulationSettings.DEFAULT))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("do not mix");
    assertThat(new Simulator(createCountModel(2, 0.2), SimulationSettings.DEFAULT).diagnostics())
        .singleElement()
        .asString()
        .contains("'k0'", "upper bound");
  }

  /**
   * Four counts with a mode at each bound: Gibbs chains stay apart, so the 41⁴ states are summed.
   */
  @Test
  void unmixedChainsAreRejectedInFavorOfALongerEnumeration() {
    double weight = 0.046;
    double[] logFactorials = new double[41];
    for (int k = 1; k < logFactorials.length; k++) {
      logFactorials[k] = logFactorials[k - 1] + Math.log(k);
    }
    double total = 0;
    double weightedSum = 0;
    for (int state = 0; state < 41 * 41 * 41 * 41; state++) {
      int sum = 0;
      double logWeight = 0;
      for (int i = 0, digits = state; i < 4; i++, digits /= 41) {
        logWeight += weight * sum * (digits % 41) - logFactorials[digits % 41];
        sum += digits % 41;
      }
      total += Math.exp(logWeight);
      weightedSum += Math.exp(logWeight) * (state % 41);
    }
    Simulator simulator = new Simulator(createCountModel(4, weight), SimulationSettings.DEFAULT);
    Simulator.ComponentSummary summary = simulator.componentSummaries().getFirst();
    assertThat(summary.name()).isEqualTo("exact");
    assertThat(summary.rejections())
        .extracting(Rejection::reason)
        .containsExactly(
            Rejection.Reason.NO_CLOSED_FORM,
            Rejection.Reason.NO_REDUCED_MODEL,
            Rejection.Reason.UNMIXED_CHAINS);
    assertMean(readColumn(simulator.draw(ROWS, Engine.sequential()), "k0"), weightedSum / total);
  }

  /** Two counts with too many states to sum, and a second mode of negligible weight. */
  @Test
  void collapsedMovesAreTheLastStrategyAndSerialize() throws Exception {
    Model model =
        Model.builder()
            .block("all")
            .variable("k", truncated(20_000), 3)
            .variable("l", truncated(20_000), 3)
            .term(4e-4, "k", "l")
            .build();
    double total = 0;
    double weightedSum = 0;
    double poissonWeight = 1;
    for (int k = 0; k < 100; k++) {
      double weight = poissonWeight * Math.exp(Math.exp(3 + 4e-4 * k));
      total += weight;
      weightedSum += weight * k;
      poissonWeight *= Math.exp(3) / (k + 1);
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(new Simulator(model, SimulationSettings.DEFAULT));
    }
    Simulator copy =
        (Simulator)
            new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();

    assertThat(copy.componentSummaries())
        .extracting(Simulator.ComponentSummary::name)
        .containsExactly("collapsed-metropolis");
    assertMean(readColumn(copy.draw(300, Engine.sequential()), "k"), weightedSum / total);
  }

  @ParameterizedTest
  @CsvSource({
    "a, maybe, 'a'' has no level ''maybe'",
    "k, -1, 'k'' cannot be ''-1'",
    "k, 1e999, 'k'' cannot be ''1e999'"
  })
  void aConditionOutsideTheSupportIsRejected(String name, String value, String message) {
    Model model =
        Model.builder()
            .block("all")
            .variable("a", named("bernoulli"))
            .variable("k", named("poisson"))
            .build();
    SimulationSettings settings = SimulationSettings.DEFAULT.withConditions(Map.of(name, value));
    assertThatThrownBy(() -> new Simulator(model, settings)).hasMessageContaining(message);
  }

  /** With g integrated out the log odds of a are b + w m + w² / 2, which is 0.5 here. */
  @Test
  void aGaussianFarFromZeroLosesNoDigits() {
    double offset = 1e10;
    Model model =
        Model.builder()
            .block("all")
            .variable("a", named("bernoulli"), -offset)
            .variable("g", gaussian(1), offset)
            .term(1, "a", "g")
            .build();
    assertMean(readColumn(draw(model, SimulationSettings.DEFAULT), "a"), 1 / (1 + Math.exp(-0.5)));
  }

  @Test
  void overflowErrorNamesTheVariable() {
    Model model =
        Model.builder()
            .block("all")
            .variable("k", named("poisson"), 1e300)
            .variable("t", truncated(5))
            .term(0.1, "k", "t")
            .build();
    assertThatThrownBy(() -> draw(model, SimulationSettings.DEFAULT))
        .hasMessageContaining("'k' are too large");
  }

  /** With 30 counts summed out, the log odds of a are b + 30 (e^(c + w) - e^c), which is 1 here. */
  @Test
  void aHubOfManyCountsChangesWithThem() {
    ModelBuilder builder =
        Model.builder().block("all").variable("a", named("bernoulli"), 1 - 30 * (20 - 10));
    for (int i = 0; i < 30; i++) {
      builder.variable("k" + i, named("poisson"), Math.log(10)).term(Math.log(2), "a", "k" + i);
    }
    Table rows = draw(builder.build(), SimulationSettings.DEFAULT);
    double probability = 1 / (1 + Math.exp(-1));
    assertMean(readColumn(rows, "a"), probability);
    assertMean(readColumn(rows, "k7"), 10 + 10 * probability);
  }

  private static Model createCountModel(int size, double weight) {
    ModelBuilder builder = Model.builder().block("all");
    for (int i = 0; i < size; i++) {
      builder.variable("k" + i, truncated(40));
      for (int j = 0; j < i; j++) {
        builder.term(weight, "k" + i, "k" + j);
      }
    }
    return builder.build();
  }

  private static Table draw(Model model, SimulationSettings settings) {
    return new Simulator(model, settings).draw(ROWS, Engine.sequential());
  }

  private static double[] readColumn(Table table, String name) {
    return IntStream.range(0, table.rowCount())
        .mapToDouble(row -> Double.parseDouble(table.column(name).formatCell(row)))
        .toArray();
  }

  private static void assertMean(double[] values, double expected) {
    double mean = Arrays.stream(values).average().orElseThrow();
    double error =
        Math.sqrt(Arrays.stream(values).map(x -> (x - mean) * (x - mean)).sum()) / values.length;
    assertThat(mean).isCloseTo(expected, within(4 * error));
  }
}
