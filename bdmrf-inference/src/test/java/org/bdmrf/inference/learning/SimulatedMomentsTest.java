package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.joint.JointModel;
import org.bdmrf.inference.joint.JointModelBuilder;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.bdmrf.model.Term;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.junit.jupiter.api.Test;

/** Rows drawn from a fit have the data's means, standard deviations and correlations. */
class SimulatedMomentsTest {
  /** So many linked counts are calibrated on several threads. */
  @Test
  void theThreadsChangeNoIntercept() {
    Draws draws = new Draws(400, 2).noise("c", "truncated-poisson", 1);
    for (int i = 1; i < 100; i++) {
      String last = "c" + (i - 1);
      draws.draw("c" + i, "truncated-poisson", row -> 0.3 * draws.at(last, row) - 0.2);
    }
    Dataset data = draws.dataset();
    Model fitted = new Learner().fit(data).model();
    List<double[]> raised =
        fitted.intercepts().stream().map(eta -> new double[] {eta[0] + 0.1}).toList();
    Model model = new Model(fitted.graph(), raised, fitted.terms(), Map.of());
    Model alone = JointModelBuilder.build(model, List.of(), data, 1, Engine.sequential()).model();
    Model shared =
        JointModelBuilder.build(model, List.of(), data, 1, new LocalEngine(3, Progress.NONE))
            .model();
    assertThat(alone.intercepts().get(50)[0]).isLessThan(raised.get(50)[0]);
    assertThat(shared.intercepts()).usingRecursiveComparison().isEqualTo(alone.intercepts());
  }

  /** With g integrated out, the log odds of a are its intercept plus 3² / 2. */
  @Test
  void aSmallComponentIsMatchedExactly() {
    Draws draws = new Draws(100, 1).add("a", "bernoulli", row -> row < 20 ? 1 : 0);
    draws.add("g", "gaussian", row -> 3 * draws.at("a", row) + (row % 2 == 0 ? 1 : -1));
    Model model =
        Model.builder()
            .block("all")
            .variable("a", Draws.family("bernoulli"))
            .variable("g", Draws.family("gaussian"))
            .term(3, "a", "g")
            .build();
    Model matched =
        JointModelBuilder.build(model, List.of(), draws.dataset(), 1, new LocalEngine()).model();
    assertThat(matched.intercepts().get(0)[0]).isCloseTo(Math.log(0.25) - 4.5, within(0.02));
    assertThat(matched.intercepts().get(1)).containsExactly(0);
  }

  @Test
  void aBatteryOfLinkedSymptomsWithAParentKeepsItsWeights() {
    Draws draws = new Draws(1000, 2).block("first").noise("age", "gaussian", 1).block("second");
    double[] severity = draws.random.doubles(draws.rows).map(u -> 8 * u * u - 4).toArray();
    for (int item = 0; item < 20; item++) {
      draws.draw("s" + item, "bernoulli", row -> severity[row] + draws.at("age0", row) / 2);
    }
    Fit fit = new Learner().fit(draws.dataset());
    assertMomentsMatch(fit.model(), draws.dataset());
    assertThat(fit.diagnostics())
        .map(Diagnostic::toString)
        .noneMatch(note -> note.contains("multiplied"));
  }

  @Test
  void linkedCountsKeepTheirWeightsSpreadsAndCorrelations() {
    Dataset data = drawLinkedCounts("truncated-poisson").dataset();
    Fit fit = new Learner().fit(data);
    assertThat(fit.diagnostics())
        .map(Diagnostic::kind)
        .doesNotContain(Diagnostic.Kind.WEIGHTS_SHRUNK);
    assertSecondMomentsMatch(fit.model(), data);
  }

  /** With the columns' own distributions as base measures, these edges would saturate the items. */
  @Test
  void skewedRatingsGetTheirMarginalsWithoutShrinkage() {
    Random random = new Random(1);
    double[] severity = random.doubles(1200).map(u -> 1.1 * Math.log(1 / u) - 1.5).toArray();
    List<Column> columns = new ArrayList<>();
    for (int item = 0; item < 12; item++) {
      double[] ratings =
          Arrays.stream(severity)
              .map(level -> Math.clamp(Math.rint(level + random.nextGaussian()), 0, 6))
              .toArray();
      columns.add(new NumberColumn("item" + item, ratings));
    }
    Dataset data = new TableSpec().describe(new Table("t", columns), Draws.PLUGINS).dataset();
    ModelBuilder builder = Model.builder().block("all");
    for (int item = 0; item < 12; item++) {
      builder.variable("item" + item, data.graph().variable(item).family());
      for (int other = 0; other < item; other++) {
        builder.term(0.15, "item" + other, "item" + item);
      }
    }
    Model model = builder.build();

    Model joint = JointModelBuilder.build(model, List.of(), data, 1, Engine.sequential()).model();

    assertThat(joint.terms()).isEqualTo(model.terms());
    List<double[]> drawn = simulate(joint, 4000).values();
    for (int item = 0; item < 12; item++) {
      for (int rating = 0; rating <= 6; rating++) {
        assertThat(computeFraction(drawn.get(item), rating))
            .isCloseTo(computeFraction(data.values().get(item), rating), within(0.04));
      }
    }
  }

  /** This family's base measure is fixed, so only smaller weights can remove its second mode. */
  @Test
  void linkedCountsDoNotSaturate() {
    Draws draws = drawLinkedCounts("sublinear-poisson");
    Fit fit = new Learner().fit(draws.dataset());
    assertMomentsMatch(fit.model(), draws.dataset());
    assertThat(fit.diagnostics())
        .map(Diagnostic::toString)
        .anyMatch(note -> note.matches(".*'c0'.*multiplied by 0\\.\\d\\d.*"));
    assertThat(new Learner().fit(draws.dataset()).model().intercepts())
        .containsExactlyElementsOf(fit.model().intercepts());
    assertThat(fit.edges())
        .isEqualTo(new Learner().estimate(draws.dataset(), FitSettings.DEFAULT).edges());
    assertThat(fit.estimate().diagnostics()).isEmpty();
    assertThat(fit.model().terms()).hasSameSizeAs(fit.edges());
    for (Term term : fit.model().terms()) {
      List<Member> ends = term.members();
      Edge edge = Draws.edge(fit, ends.get(0).variable(), ends.get(1).variable());
      assertThat(term.weight() / edge.weight()).isStrictlyBetween(0.0, 1.0);
    }
  }

  /** The chain of symptoms makes the component too large to sum over. */
  @Test
  void aBinaryThatSplitsAGaussianInTwoKeepsItsWeightAndMixes() {
    Draws draws = new Draws(600, 5).noise("s", "bernoulli", 1);
    draws.draw("gene", "gaussian", row -> 14 * draws.at("s0", row));
    for (int item = 1; item < 25; item++) {
      String before = "s" + (item - 1);
      draws.draw("s" + item, "bernoulli", row -> 2 * draws.at(before, row) - 1);
    }
    Fit fit = new Learner().fit(draws.dataset());

    assertThat(fit.diagnostics()).isEmpty();
    assertMomentsMatch(fit.model(), draws.dataset());
  }

  @Test
  void covariatesAreDrawnTogetherButAreNoPartOfTheGraph() {
    Draws draws = new Draws(1000, 4).block("covariates").noise("height", "gaussian", 1);
    draws.draw("weight", "gaussian", row -> 2 * draws.at("height0", row)).block("all");
    draws.draw("bulk", "gaussian", row -> draws.at("weight", row) - 2 * draws.at("height0", row));
    Fit fit = new Learner().fit(draws.dataset());
    assertMomentsMatch(fit.model(), draws.dataset());
    assertThat(fit.edges()).isEmpty();
  }

  @Test
  void aModelWhoseMeansMatchIsUnchanged() {
    ModelBuilder chain = Model.builder().block("all");
    for (int site = 0; site < 30; site++) {
      chain.variable("s" + site, Draws.family("ising"));
      if (site > 0) {
        chain.term(0.3, "s" + (site - 1), "s" + site);
      }
    }
    Model model = chain.build();
    JointModel joint =
        JointModelBuilder.build(model, List.of(), simulate(model, 20_000), 1, new LocalEngine());
    assertThat(joint.model().intercepts()).containsExactlyElementsOf(model.intercepts());
    assertThat(joint.model().terms()).isEqualTo(model.terms());
    assertThat(joint.diagnostics()).isEmpty();
  }

  private static Draws drawLinkedCounts(String family) {
    Draws draws = new Draws(800, 3);
    double[] level = draws.random.doubles(draws.rows).map(u -> 2.5 * u * u - 1.7).toArray();
    for (int gene = 0; gene < 16; gene++) {
      draws.draw("c" + gene, family, row -> level[row]);
    }
    return draws;
  }

  private static void assertSecondMomentsMatch(Model model, Dataset data) {
    List<double[]> drawn = simulate(model, 4000).values();
    List<double[]> observed = data.values();
    PearsonsCorrelation pearson = new PearsonsCorrelation();
    DoubleSummaryStatistics shortfalls = new DoubleSummaryStatistics();
    for (int i = 0; i < drawn.size(); i++) {
      assertThat(computeStandardDeviation(drawn.get(i)) / computeStandardDeviation(observed.get(i)))
          .isBetween(0.9, 1.12);
      for (int j = 0; j < i; j++) {
        shortfalls.accept(
            pearson.correlation(observed.get(i), observed.get(j))
                - pearson.correlation(drawn.get(i), drawn.get(j)));
      }
    }
    assertThat(shortfalls.getAverage()).isCloseTo(0, within(0.07));
    assertThat(shortfalls.getMax()).isLessThan(0.15);
  }

  private static void assertMomentsMatch(Model model, Dataset data) {
    List<double[]> drawn = simulate(model, 30_000).values();
    for (int variable = 0; variable < drawn.size(); variable++) {
      double[] observed = data.values().get(variable);
      assertThat(computeMean(drawn.get(variable)))
          .isCloseTo(computeMean(observed), within(0.1 * computeStandardDeviation(observed)));
      assertThat(computeStandardDeviation(drawn.get(variable)) / computeStandardDeviation(observed))
          .isBetween(0.75, 1.25);
    }
  }

  private static Dataset simulate(Model model, int rows) {
    Simulator simulator = new Simulator(model, SimulationSettings.DEFAULT);
    return Dataset.of(model.graph(), simulator.draw(rows, Engine.sequential()));
  }

  private static double computeFraction(double[] values, double value) {
    return (double) Arrays.stream(values).filter(x -> x == value).count() / values.length;
  }

  private static double computeMean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static double computeStandardDeviation(double[] values) {
    double mean = computeMean(values);
    return Math.sqrt(
        computeMean(Arrays.stream(values).map(x -> (x - mean) * (x - mean)).toArray()));
  }
}
