package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.LongFunction;
import java.util.random.RandomGenerator;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.prediction.Scores;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;

/** The beta and the hurdle beside the default families, on chains of proportions and of counts. */
final class FamilyChoices implements Comparison {
  private static final int VARIABLE_COUNT = 12;
  private static final int ROW_COUNT = 400;
  private static final int REPLICATE_COUNT = 10;

  private final Plugins plugins = Plugins.load();

  private record Case(String name, String family, LongFunction<Table> draw) {}

  /** One link of a Markov chain. */
  private interface Transition {
    double draw(double previous, RandomGenerator random);
  }

  @Override
  public String name() {
    return "family-choice";
  }

  @Override
  public void run(BenchmarkReport report) {
    report
        .out()
        .println(
            "  false share, true edges found, held-out log-likelihood per cell: declared | default");
    for (Case planted : listCases()) {
      report
          .out()
          .println(
              "| "
                  + planted.name()
                  + " |"
                  + measure(planted, planted.family())
                  + measure(planted, ""));
    }
  }

  private List<Case> listCases() {
    Family beta = plugins.family("beta").create(FamilyOptions.NONE);
    List<Double> counts = List.of(1.0, 2.0, 3.0, 4.0, 5.0, 6.0);
    Family hurdle =
        plugins
            .family("hurdle")
            .create(
                FamilyOptions.NONE
                    .with("values", counts)
                    .with("scores", counts)
                    .with("weights", List.of(720, 360, 120, 30, 6, 1)));
    DoubleUnaryOperator logistic = z -> 1 / (1 + Math.exp(-z));
    return List.of(
        new Case(
            "Beta model",
            "beta",
            seed ->
                drawModel(beta, new double[] {0, 0}, new double[][] {{0, -0.5}, {-0.5, 0}}, seed)),
        new Case(
            "Logit-normal",
            "beta",
            seed -> drawCopula(z -> logistic.applyAsDouble(1.5 * z - 1), seed)),
        new Case(
            "Beta regressions",
            "beta",
            seed ->
                drawChain(
                    (previous, random) -> {
                      double mean = logistic.applyAsDouble(1.2 * previous - 1);
                      return beta.sample(new double[] {4 * mean - 1, 3 - 4 * mean}, random);
                    },
                    seed)),
        new Case(
            "Two modes, with exact 0s and 1s",
            "beta",
            seed ->
                drawCopula(
                    z -> Math.rint(100 * logistic.applyAsDouble(z + 2.5 * Math.tanh(3 * z))) / 100,
                    seed)),
        new Case(
            "Hurdle model",
            "hurdle",
            seed ->
                drawModel(
                    hurdle, new double[] {-9, 0.8}, new double[][] {{1.2, 0}, {0, -0.08}}, seed)),
        new Case(
            "Log-normal counts, half 0",
            "hurdle",
            seed -> drawCopula(z -> Math.floor(Math.exp(z)), seed)),
        new Case(
            "Zero-inflated geometric regressions",
            "hurdle",
            seed ->
                drawChain(
                    (previous, random) ->
                        random.nextDouble() < (previous > 0 ? 0.3 : 0.55)
                            ? 0
                            : Math.floor(
                                random.nextExponential() * 3 * Math.pow(1 + previous, 0.1)),
                    seed)));
  }

  private String measure(Case planted, String family) {
    double falseFraction = 0;
    double foundFraction = 0;
    double logLikelihood = 0;
    for (int replicate = 0; replicate < REPLICATE_COUNT; replicate++) {
      TableSpec spec = new TableSpec().family("*", family);
      Fit fit =
          new Learner().fit(spec.describe(planted.draw().apply(replicate), plugins).dataset());
      double trueCount =
          (double)
              fit.edges().stream()
                  .filter(edge -> Math.abs(getIndex(edge.from()) - getIndex(edge.to())) == 1)
                  .count();
      falseFraction += (fit.edges().size() - trueCount) / Math.max(1, fit.edges().size());
      foundFraction += trueCount / (VARIABLE_COUNT - 1);
      Predictor heldOut = Predictor.of(fit.model(), planted.draw().apply(~replicate));
      logLikelihood += Scores.of(heldOut, Engine.sequential()).logPseudoLikelihood();
    }
    return String.format(
        Locale.ROOT,
        " %.1f%%, %.0f%%, %.3f |",
        100 * falseFraction / REPLICATE_COUNT,
        100 * foundFraction / REPLICATE_COUNT,
        logLikelihood / REPLICATE_COUNT / ROW_COUNT / VARIABLE_COUNT);
  }

  private static int getIndex(String name) {
    return Integer.parseInt(name.substring(1));
  }

  private static Table drawModel(Family family, double[] intercept, double[][] weights, long seed) {
    ModelBuilder builder = Model.builder().block("all");
    for (int index = 0; index < VARIABLE_COUNT; index++) {
      builder.variable("x" + index, family, intercept);
      for (int k = 0; index > 0 && k < 4; k++) {
        builder.term(
            weights[k / 2][k % 2],
            new Member("x" + (index - 1), k / 2),
            new Member("x" + index, k % 2));
      }
    }
    return new Simulator(builder.build(), SimulationSettings.DEFAULT.withSeed(seed))
        .draw(ROW_COUNT, Engine.sequential());
  }

  /** A function of a Gaussian chain with correlations of 0.25. */
  private static Table drawCopula(DoubleUnaryOperator function, long seed) {
    Table latent = drawChain((previous, random) -> 0.25 * previous + random.nextGaussian(), seed);
    return new Table(
        latent.source(),
        latent.columns().stream()
            .map(NumberColumn.class::cast)
            .map(
                column -> column.withValues(Arrays.stream(column.values()).map(function).toArray()))
            .toList());
  }

  private static Table drawChain(Transition transition, long seed) {
    RandomGenerator random = Seeds.stream(seed);
    List<Column> columns = new ArrayList<>();
    double[] values = new double[ROW_COUNT];
    for (int index = 0; index < VARIABLE_COUNT; index++) {
      values = Arrays.stream(values).map(previous -> transition.draw(previous, random)).toArray();
      columns.add(new NumberColumn("x" + index, values));
    }
    return new Table("The chain", columns);
  }
}
