package org.bdmrf.benchmarks;

import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.app.Bdmrf;
import org.bdmrf.app.DataSource;
import org.bdmrf.app.FitRequest;
import org.bdmrf.app.FitResult;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.goodness.GoodnessOfFit;
import org.bdmrf.inference.goodness.VariableFit;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;

/** How often the test of fit rejects at 5%, where the families are right and where not. */
final class FitRejections implements Comparison {
  private static final int TABLE_COUNT = Integer.getInteger("tables", 400);
  private static final int CHAIN_LENGTH = 8;

  /**
   * A chain of variables with the given intercept and weight.
   *
   * @param fitted the family that the fit is told; empty to have it inferred
   */
  private record Scenario(
      String name, Family truth, double intercept, double weight, String fitted, int rowCount) {
    boolean isDrawnFromFit() {
      return name.startsWith("A fitted");
    }
  }

  private final Plugins plugins = Plugins.load();

  @Override
  public String name() {
    return "goodness";
  }

  @Override
  public void run(BenchmarkReport report) {
    report
        .out()
        .println(
            "  | Truth, and family fitted | Rows | Variables rejected | Models rejected | Mean w |");
    for (Scenario scenario : listScenarios()) {
      Model chain = createModel(scenario);
      Model truth =
          scenario.isDrawnFromFit()
              ? fitTable(scenario, drawTable(chain, 2000)).value().fit().model()
              : chain;
      Table rows = drawTable(truth, TABLE_COUNT * scenario.rowCount());
      List<GoodnessOfFit> tests =
          IntStream.range(0, TABLE_COUNT)
              .mapToObj(index ->
                  fitTable(
                          scenario,
                          rows.selectRows(
                              IntStream.range(
                                      index * scenario.rowCount(),
                                      (index + 1) * scenario.rowCount())
                                  .toArray()))
                      .value()
                      .goodnessOfFit())
              .toList();
      List<VariableFit> variables =
          tests.stream()
              .flatMap(test -> test.variables().stream())
              .filter(VariableFit::isTested)
              .toList();
      report
          .out()
          .printf(
              Locale.ROOT,
              "  | %s | %,d | %.1f%% | %.1f%% | %.2f |%n",
              scenario.name(),
              scenario.rowCount(),
              computeRejectedPercent(variables.stream().mapToDouble(VariableFit::pValue)),
              computeRejectedPercent(tests.stream().mapToDouble(GoodnessOfFit::computePValue)),
              variables.stream().mapToDouble(VariableFit::effectSize).average().orElse(Double.NaN));
    }
  }

  private List<Scenario> listScenarios() {
    Family gaussian = plugins.family("gaussian").create(FamilyOptions.NONE);
    Family ising = plugins.family("ising").create(FamilyOptions.NONE);
    Family poisson = plugins.family("poisson").create(FamilyOptions.NONE);
    Family truncated =
        plugins.family("truncated-poisson").create(FamilyOptions.NONE.with("max", 4));
    Family gamma = plugins.family("gamma").create(FamilyOptions.NONE.with("shape", 3));
    Family overdispersed =
        plugins.family("negative-binomial").create(FamilyOptions.NONE.with("size", 3));
    return List.of(
        new Scenario("Gaussian", gaussian, 0, 0.35, "", 100),
        new Scenario("Gaussian", gaussian, 0, 0.35, "", 1000),
        new Scenario("Ising", ising, 0.2, 0.4, "", 500),
        new Scenario("Poisson", poisson, 1.5, -0.15, "poisson", 500),
        new Scenario("Truncated Poisson", truncated, -0.3, 0.2, "truncated-poisson:max=4", 500),
        new Scenario("A fitted ordinal model", truncated, -0.3, 0.2, "ordinal", 500),
        new Scenario("A fitted categorical model", truncated, -0.3, 0.2, "categorical", 1000),
        new Scenario("A fitted hurdle model", truncated, -0.3, 0.2, "hurdle", 500),
        new Scenario("A fitted model of normal scores", poisson, 2.3, -0.08, "", 500),
        new Scenario("Gamma", gamma, -0.5, -0.4, "gamma", 500),
        new Scenario("Negative binomial", overdispersed, -0.3, -0.1, "negative-binomial", 500),
        new Scenario(
            "Wrong: negative binomial as Poisson", overdispersed, -0.3, -0.1, "poisson", 500),
        new Scenario("Wrong: gamma as Gaussian", gamma, -0.5, -0.4, "gaussian", 500),
        new Scenario("Wrong: Poisson as Gaussian", poisson, 1.5, -0.15, "gaussian", 500));
  }

  private static Model createModel(Scenario scenario) {
    ModelBuilder builder = Model.builder().block("all");
    for (int index = 0; index < CHAIN_LENGTH; index++) {
      builder.variable("x" + index, scenario.truth(), scenario.intercept());
      if (index > 0) {
        builder.term(scenario.weight(), "x" + (index - 1), "x" + index);
      }
    }
    return builder.build();
  }

  private static Table drawTable(Model model, int rowCount) {
    return new Simulator(model, SimulationSettings.DEFAULT).draw(rowCount, Engine.sequential());
  }

  private FitResult fitTable(Scenario scenario, Table table) {
    TableSpec spec =
        scenario.fitted().isEmpty()
            ? new TableSpec()
            : new TableSpec().family("x*", scenario.fitted());
    return new Bdmrf(plugins, Engine.sequential())
        .fit(DataSource.of(table), FitRequest.DEFAULT.withSpec(spec));
  }

  private static double computeRejectedPercent(DoubleStream pValues) {
    return pValues
        .map(p -> p <= GoodnessOfFit.SIGNIFICANCE_LEVEL ? 100 : 0)
        .average()
        .orElse(Double.NaN);
  }
}
