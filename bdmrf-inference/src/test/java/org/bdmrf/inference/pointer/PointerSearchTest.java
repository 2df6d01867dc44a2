package org.bdmrf.inference.pointer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.apache.commons.math3.stat.StatUtils;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.TransientEdge;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PointerCandidates;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.Pointer;
import org.bdmrf.numerics.Variates;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

/** Each table comes from structural equations, whose parameters the fit must recover. */
class PointerSearchTest {
  private static final Plugins PLUGINS = Plugins.load();
  private static final int ROW_COUNT = 1500;
  private static final List<String> CANDIDATES = List.of("a", "b", "c");

  private final Random random = new Random(1);
  private final List<Column> columns = new ArrayList<>();
  private final double[] a = add("a", _ -> 10 + random.nextGaussian());
  private final double[] b = add("b", _ -> random.nextGaussian());
  private final double[] c = add("c", _ -> random.nextGaussian());
  private final double[] tissue = add("tissue", _ -> random.nextInt(2));
  private final TableSpec spec =
      new TableSpec().block("regulator", "a", "b", "c", "tissue").block("gene", "y*");

  @Test
  void aGaussianChildHasTheTargetsWeightsAndContextOfItsEquation() {
    add("y", row -> 50 + drawEffect(row) + 0.4 * random.nextGaussian());

    Fit fit = fit(spec);

    double variance = ((QuadraticFamily) fit.model().graph().variable(4).family()).variance();
    List<TransientEdge> edges = fit.transientEdges();
    assertThat(edges).extracting(TransientEdge::target).containsExactly("a", "b", Pointer.NIL);
    assertThat(variance).isCloseTo(0.16, within(0.02));
    assertThat(edges.get(0).weight() * variance).isCloseTo(1, within(0.06));
    assertThat(edges.get(1).weight() * variance).isCloseTo(-1, within(0.06));
    assertThat(edges.get(2).probability()).isCloseTo(0.15, within(0.05));
    assertThat(edges.get(0).context()).containsExactly("tissue");
    // A missing child leaves the probabilities that its context gives.
    Table rows = new Table("rows", List.of(new NumberColumn("tissue", new double[] {0, 1})));
    double[][] priors =
        Predictor.of(fit.model(), rows)
            .computePointerPosteriors(Engine.sequential())
            .getFirst()
            .probabilities();
    assertThat(priors[0]).containsExactly(new double[] {0.65, 0.2, 0.15}, within(0.06));
    assertThat(priors[1]).containsExactly(new double[] {0.2, 0.65, 0.15}, within(0.06));
  }

  @Test
  void aCountHasTheWeightsOfItsEquationGivenItsExposure() {
    double[] depth = add("depth", _ -> 10 * Math.exp(0.3 * random.nextGaussian()));
    double[] y =
        add("y", row -> Variates.drawPoisson(depth[row] * Math.exp(0.8 * drawEffect(row)), random));

    Fit fit = fit(spec.family("y", "poisson").offset("depth"));

    assertThat(fit.transientEdges().stream().mapToDouble(TransientEdge::weight).toArray())
        .containsExactly(new double[] {0.8, -0.8, 0}, within(0.04));
    assertThat(StatUtils.mean(simulate(fit.model(), "y")))
        .isCloseTo(StatUtils.mean(y), within(0.6));
  }

  @Test
  void anOverdispersedCountHasTheSizeOfItsEquation() {
    Arrays.setAll(a, _ -> 9 + 2 * random.nextInt(2));
    Arrays.setAll(b, _ -> 2 * random.nextInt(2) - 1);
    add(
        "y",
        row ->
            Variates.drawPoisson(
                Math.exp(drawEffect(row)) * Variates.drawGamma(30, random), random));

    Fit fit = fit(spec.family("y", "negative-binomial"));

    assertThat(fit.transientEdges())
        .extracting(TransientEdge::target)
        .containsExactly("a", "b", Pointer.NIL);
    assertThat(fit.model().graph().variable(4).family().options().number("size"))
        .isBetween(22.0, 40.0);
  }

  @Test
  void binaryTargetsAreToldFromOneThatOnlyWidensTheError() {
    Arrays.setAll(a, _ -> 10 + random.nextInt(2));
    Arrays.setAll(b, _ -> random.nextInt(2));
    add("y", row -> drawEffect(row) + 0.3 * random.nextGaussian());
    add("y_wider", row -> b[row] + (1 + 2 * b[row]) * random.nextGaussian());

    assertThat(fit(spec).transientEdges())
        .extracting(edge -> edge.child() + " " + edge.target())
        .containsExactly("y a", "y b", "y nil");
  }

  @Test
  void aCategoricalChildFollowsTheRegulatorOfItsTissue() {
    add(
        "y",
        row -> {
          double score = 3 * (tissue[row] == 0 ? b[row] : c[row]) + random.nextGaussian();
          return score < -1 ? 0 : score < 1 ? 1 : 2;
        });

    assertThat(fit(spec.family("y", "categorical")).transientEdges())
        .extracting(TransientEdge::target)
        .containsExactly("b", "c", Pointer.NIL);
  }

  @Test
  void aPointerKeepsARealNeighborAndDropsOneThatOnlySharesItsRegulators() {
    double[] y = add("y", row -> 5 + 2 * drawEffect(row) + 0.5 * random.nextGaussian());
    add(
        "y_sibling",
        row -> 2 * (tissue[row] == 0 ? a[row] - 10 : -b[row]) + 0.5 * random.nextGaussian());
    double[] follower = add("y_follower", row -> 20 + 0.3 * y[row] + random.nextGaussian());

    Fit fit = fit(spec);

    Fit additive = new Learner().fit(describe(spec));
    assertThat(listUndirectedPairs(additive)).contains("y y_sibling");
    assertThat(listUndirectedPairs(fit)).containsExactly("y y_follower");
    double[] draws = simulate(fit.model(), "y");
    assertThat(StatUtils.mean(draws)).isCloseTo(StatUtils.mean(y), within(0.15));
    assertThat(StatUtils.variance(draws) / StatUtils.variance(y)).isCloseTo(1, within(0.2));
    assertThat(StatUtils.mean(simulate(fit.model(), "y_follower")))
        .isCloseTo(StatUtils.mean(follower), within(0.1));
  }

  @Test
  void additiveEquationsGetNoPointerWhateverTheirErrorsOrCurves() {
    add("y_plain", row -> b[row] + c[row] + random.nextGaussian());
    add("y_cauchy", row -> b[row] + c[row] + 0.3 * random.nextGaussian() / random.nextGaussian());
    add("y_skewed", row -> b[row] + 2 * random.nextExponential());
    add("y_bimodal", row -> b[row] + 3 * random.nextInt(2) + 0.3 * random.nextGaussian());
    add("y_curved", row -> Math.abs(b[row]) + Math.max(0, c[row]) + 0.3 * random.nextGaussian());
    add("y_fan", row -> b[row] + Math.exp(b[row] / 2) * random.nextGaussian());

    assertThat(fit(spec).model().pointers()).isEmpty();
  }

  @Test
  void aHurdleCountGetsNoPointerFromACandidateThatWidensItsError() {
    Arrays.setAll(b, _ -> random.nextInt(2));
    add(
        "y",
        row ->
            random.nextDouble() < 0.2
                ? 0
                : Math.ceil(Math.exp(4 + 0.5 * b[row] + (0.2 + b[row]) * random.nextGaussian())));

    assertThat(fit(spec.family("y", "hurdle")).model().pointers()).isEmpty();
  }

  @Test
  void missingCellsAreSkippedAndRowsCountByTheirWeights() {
    double[] weights = add("weight", row -> row % 3 == 0 ? 0 : 1 + row % 2);
    add(
        "y",
        row ->
            row % 10 == 0
                ? Double.NaN
                : (weights[row] == 0 ? c[row] : drawEffect(row)) + 0.4 * random.nextGaussian());
    for (int row = 5; row < ROW_COUNT; row += 20) {
      b[row] = Double.NaN;
    }

    assertThat(fit(spec.weights("weight")).transientEdges())
        .extracting(TransientEdge::target)
        .containsExactly("a", "b", Pointer.NIL);
  }

  @Test
  void missingTargetsDoNotWeakenThePointer() {
    add("y", row -> drawEffect(row) + 0.4 * random.nextGaussian());
    for (double[] column : List.of(a, b, tissue)) {
      Arrays.setAll(column, row -> random.nextDouble() < 0.2 ? Double.NaN : column[row]);
    }

    Fit fit = fit(spec);

    assertThat(((QuadraticFamily) fit.model().graph().variable(4).family()).variance())
        .isCloseTo(0.16, within(0.025));
    assertThat(fit.transientEdges().getFirst().weight()).isCloseTo(1 / 0.16, within(1.0));
  }

  @Test
  void aCandidateMustBeInAParentBlock() {
    add("y", _ -> random.nextGaussian());

    assertThatThrownBy(() -> fit(new TableSpec()))
        .hasMessageContaining("the candidate 'a' in a parent block of the child 'y'");
  }

  /** The tissue's own regulator in 65% of rows, the other in 20%, and neither in 15%. */
  private double drawEffect(int row) {
    double uniform = random.nextDouble();
    return uniform < 0.15 ? 0 : (uniform < 0.8) == (tissue[row] == 0) ? a[row] - 10 : -b[row];
  }

  private double[] add(String name, IntToDoubleFunction equation) {
    double[] values = new double[ROW_COUNT];
    Arrays.setAll(values, equation);
    columns.add(new NumberColumn(name, values));
    return values;
  }

  private Dataset describe(TableSpec spec) {
    return spec.describe(new Table("test", columns), PLUGINS).dataset();
  }

  private Fit fit(TableSpec spec) {
    List<String> children =
        columns.stream().map(Column::name).filter(name -> name.startsWith("y")).toList();
    return new Learner()
        .fit(
            describe(spec), PointerCandidates.NONE.with(children, CANDIDATES), FitSettings.DEFAULT);
  }

  private static double[] simulate(Model model, String variable) {
    Table table = new Simulator(model, SimulationSettings.DEFAULT).draw(4000, Engine.sequential());
    return ((NumberColumn) table.column(variable)).values();
  }

  private static List<String> listUndirectedPairs(Fit fit) {
    return fit.edges().stream()
        .filter(edge -> !edge.directed() && edge.from().startsWith("y"))
        .map(edge -> edge.from() + " " + edge.to())
        .toList();
  }
}
