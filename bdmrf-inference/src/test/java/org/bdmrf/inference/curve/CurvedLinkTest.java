package org.bdmrf.inference.curve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.result.CurvedLink;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.settings.CurvePolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

/** The tables come from structural equations, which are not of the model's own form. */
class CurvedLinkTest {
  private static final Plugins PLUGINS = Plugins.load();
  private static final int ROW_COUNT = 1000;

  private final Random random = new Random(1);
  private final List<Column> columns = new ArrayList<>();

  @Test
  void siblingsOfAUShapeAreLinkedToTheirCauseAndNotToEachOther() {
    double[] x = addRoot("x");
    add("a", x, t -> 1.5 * Math.abs(t) + random.nextGaussian());
    add("b", x, t -> -1.5 * Math.abs(t) + random.nextGaussian());
    add("c", x, t -> -1.5 * Math.tanh(2 * t) + random.nextGaussian());
    Dataset data = describe(new TableSpec());

    // At 5%, a table with three true edges among six pairs shows a false one once in ten.
    FitSettings strict = FitSettings.DEFAULT.withSelection(new Selection.Fdr(0.01));
    NetworkEstimate curved = new Learner().estimate(data, strict);
    NetworkEstimate linear = new Learner().estimate(data, strict.withCurves(CurvePolicy.NONE));

    assertThat(listPairs(curved)).containsExactlyInAnyOrder("a x", "b x", "c x");
    assertThat(curved.edges()).allMatch(edge -> edge.curved() && edge.evidence() < 0.01);
    assertThat(curved.edges())
        .filteredOn(Edge::signed)
        .singleElement()
        .matches(edge -> edge.from().equals("c") && edge.strength() < 0);
    assertThat(curved.pairs().count(PairEvidence.Status.PRESENT)).isEqualTo(3);
    assertThat(listPairs(linear)).contains("a b").doesNotContain("a x", "b x");
    assertThat(linear.curves()).isEmpty();
  }

  @Test
  void theStrengthAndTheDrawnCurveAreThoseOfTheEquation() {
    add("y", addRoot("x"), t -> 10 + 2 * Math.abs(t) + random.nextGaussian());

    CurvedLink curve = estimate(new TableSpec().family("y", "gaussian")).curves().getFirst();

    double signalVariance = 4 * (1 - 2 / Math.PI);
    assertThat(curve.argument()).isEqualTo("x");
    assertThat(curve.strength())
        .isCloseTo(Math.sqrt(signalVariance / (1 + signalVariance)), within(0.04));
    assertThat(curve.responseValues())
        .containsExactly(
            Arrays.stream(curve.argumentValues()).map(t -> 10 + 2 * Math.abs(t)).toArray(),
            within(0.45));
  }

  @Test
  void theJointModelSimulatesAndPredictsAChainOfCurves() {
    double[] x = addRoot("x");
    double[] y = add("y", x, t -> 1.5 * Math.abs(t) - 1.2 + random.nextGaussian());
    double[] z = add("z", y, t -> 1.5 * Math.max(t, 0) + random.nextGaussian());

    Fit fit = new Learner().fit(describe(new TableSpec()));
    Table simulated =
        new Simulator(fit.model(), SimulationSettings.DEFAULT).draw(2000, Engine.sequential());

    assertThat(Normalizability.of(fit.model()).answer()).isEqualTo(Verdict.Answer.YES);
    assertThat(correlate(getValues(simulated, "x"), Math::abs, getValues(simulated, "y")))
        .isCloseTo(correlate(x, Math::abs, y), within(0.07));
    assertThat(correlate(getValues(simulated, "y"), t -> Math.max(t, 0), getValues(simulated, "z")))
        .isCloseTo(correlate(y, t -> Math.max(t, 0), z), within(0.07));
    for (Column column : columns) {
      double[] observed = ((NumberColumn) column).values();
      double[] drawn = getValues(simulated, column.name());
      double deviation = Math.sqrt(StatUtils.variance(observed));
      assertThat(StatUtils.mean(drawn))
          .isCloseTo(StatUtils.mean(observed), within(0.15 * deviation));
      assertThat(Math.sqrt(StatUtils.variance(drawn)))
          .isCloseTo(deviation, within(0.15 * deviation));
    }
    double[] predicted =
        Predictor.of(fit.model(), new Table("table", columns)).predict("z").means();
    assertThat(correlate(y, t -> Math.max(t, 0), predicted)).isGreaterThan(0.98);
  }

  @Test
  void aParentHasCurvedEffectsOnBinaryAndCountChildrenDespiteMissingCells() {
    double[] dose = addRoot("dose");
    add(
        "event",
        dose,
        t -> random.nextDouble() < 1 / (1 + Math.exp(1 - 2.5 * Math.cos(1.5 * t))) ? 1 : 0);
    add("count", dose, t -> Math.floor(Math.exp(0.8 * Math.abs(t) + 0.5 * random.nextGaussian())));
    add(
        "wave",
        dose,
        t -> random.nextDouble() < 0.1 ? Double.NaN : Math.sin(2.5 * t) + random.nextGaussian());
    Fit fit =
        new Learner()
            .fit(
                describe(
                    new TableSpec().block("cause", "dose").block("effects", "event,count,wave")));

    assertThat(listPairs(fit.estimate()))
        .containsExactlyInAnyOrder("dose event", "dose count", "dose wave");
    assertThat(fit.edges()).allMatch(edge -> edge.curved() && edge.directed() && !edge.signed());
    double[] probabilities =
        Predictor.of(fit.model(), new Table("table", columns)).predict("event").probabilities()[1];
    assertThat(correlate(dose, t -> 1 / (1 + Math.exp(1 - 2.5 * Math.cos(1.5 * t))), probabilities))
        .isGreaterThan(0.97);
  }

  @Test
  void aCovariatesCurveIsAdjustedForAndIsNoEdge() {
    double[] age = addRoot("age");
    add("a", age, t -> t * t + random.nextGaussian());
    add("b", age, t -> t * t + random.nextGaussian());

    NetworkEstimate estimate = estimate(new TableSpec().covariates("age"));

    assertThat(estimate.edges()).isEmpty();
    assertThat(estimate.curves()).map(CurvedLink::response).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void anEdgeBetweenTwoResponsesHasItsStrengthGivenTheirCurves() {
    double[] x = addRoot("x");
    double[] shared = Arrays.stream(x).map(_ -> random.nextGaussian()).toArray();
    for (String name : List.of("a", "b")) {
      double[] values = add(name, x, t -> 3 * Math.abs(t) + Math.sqrt(3) * random.nextGaussian());
      Arrays.setAll(values, row -> values[row] + shared[row]);
    }

    Fit fit = new Learner().fit(describe(new TableSpec().family("a,b", "gaussian")));

    assertThat(fit.model().posteriorEdges())
        .filteredOn(edge -> edge.from().equals("a") && edge.to().equals("b"))
        .singleElement()
        .satisfies(edge -> assertThat(edge.strength()).isCloseTo(0.25, within(0.1)));
    assertThat(fit.edges())
        .filteredOn(edge -> !edge.curved())
        .singleElement()
        .satisfies(edge -> assertThat(edge.strength()).isCloseTo(0.25, within(0.08)));
  }

  @Test
  void aUShapeIsFoundAmongHundredsOfVariables() {
    for (int i = 0; i < 320; i++) {
      addRoot("noise" + i);
    }
    add("y", addRoot("x"), t -> Math.abs(t) + random.nextGaussian());

    assertThat(estimate(new TableSpec()).curves())
        .map(curve -> curve.argument() + curve.response())
        .containsExactly("xy");
  }

  @Test
  void unequalVariancesAndMonotoneMeasurementsDoNotCurveTheMean() {
    double[] x = addRoot("x");
    for (int i = 0; i < 3; i++) {
      add("funnel" + i, x, t -> Math.exp(0.6 * t) * random.nextGaussian());
      add("bowTie" + i, x, t -> (0.2 + Math.abs(t)) * random.nextGaussian());
      add("skewed" + i, x, t -> Math.exp(t + random.nextGaussian()));
      add("rating" + i, x, t -> Math.clamp(Math.round(3.5 + t + random.nextGaussian()), 1, 5));
      add("count" + i, x, t -> Math.floor(Math.exp(1 + 0.6 * (t + random.nextGaussian()))));
    }

    // A large absolute value of a funnel does imply a large x, so only that direction is curved.
    assertThat(estimate(new TableSpec()).curves())
        .allMatch(curve -> curve.argument().startsWith("funnel") && curve.response().equals("x"));
  }

  private double[] addRoot(String name) {
    return add(name, new double[ROW_COUNT], _ -> random.nextGaussian());
  }

  private double[] add(String name, double[] cause, DoubleUnaryOperator equation) {
    double[] values = Arrays.stream(cause).map(equation).toArray();
    columns.add(new NumberColumn(name, values));
    return values;
  }

  private Dataset describe(TableSpec spec) {
    return spec.describe(new Table("table", columns), PLUGINS).dataset();
  }

  private NetworkEstimate estimate(TableSpec spec) {
    return new Learner().estimate(describe(spec), FitSettings.DEFAULT);
  }

  private static List<String> listPairs(NetworkEstimate estimate) {
    return estimate.edges().stream().map(edge -> edge.from() + " " + edge.to()).toList();
  }

  private static double[] getValues(Table table, String name) {
    return ((NumberColumn) table.column(name)).values();
  }

  private static double correlate(double[] x, DoubleUnaryOperator function, double[] y) {
    return new PearsonsCorrelation().correlation(Arrays.stream(x).map(function).toArray(), y);
  }
}
