package org.bdmrf.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.LocalEngine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Families with two statistics, on a chain of four variables and two isolated ones. */
class MultiComponentFamilyTest {
  private static final Plugins PLUGINS = Plugins.load();
  private static final int ROW_COUNT = 1500;
  private static final int VARIABLE_COUNT = 6;
  private static final int CHAIN_LENGTH = 4;

  /** A family, each node's intercept, and the symmetric weights of each edge of the chain. */
  record Planted(
      FamilyProvider provider, FamilyOptions options, double[] intercept, double[][] weights) {
    Family family() {
      return provider.create(options);
    }

    double[] computeEta(Family family, double[][] columns, int node, int row) {
      double[] eta = intercept.clone();
      for (int other : new int[] {node - 1, node + 1}) {
        for (int i = 0; other >= 0 && Math.max(node, other) < CHAIN_LENGTH && i < 4; i++) {
          eta[i / 2] += weights[i / 2][i % 2] * family.statistic(columns[other][row], i % 2);
        }
      }
      return eta;
    }

    /** Runs one Gibbs chain for each row, without the library's sampler. */
    double[][] draw() {
      Family family = family();
      SplittableRandom random = new SplittableRandom(1);
      double[][] columns = new double[VARIABLE_COUNT][ROW_COUNT];
      for (int row = 0; row < ROW_COUNT; row++) {
        for (int step = 0; step < 30 * VARIABLE_COUNT; step++) {
          int node = step % VARIABLE_COUNT;
          double[] eta = step < VARIABLE_COUNT ? intercept : computeEta(family, columns, node, row);
          columns[node][row] = family.sample(eta, random);
        }
      }
      return columns;
    }

    Dataset describe(Table table) {
      Plugins plugins = new Plugins(List.of(provider));
      return new TableSpec().family("*", provider.name()).describe(table, plugins).dataset();
    }
  }

  private static final Planted SIGN_LIMITED =
      new Planted(
          new GeometricHurdle(),
          FamilyOptions.NONE,
          new double[] {-1.5, -0.4},
          new double[][] {{1.2, 0}, {0, -0.1}});

  /** The built-in hurdle's counts are a Poisson's, truncated to 1 to 6. */
  static Stream<Planted> createCases() {
    List<Double> counts = List.of(1.0, 2.0, 3.0, 4.0, 5.0, 6.0);
    FamilyOptions poisson =
        FamilyOptions.NONE
            .with("values", counts)
            .with("scores", counts)
            .with("weights", List.of(720, 360, 120, 30, 6, 1));
    return Stream.of(
        new Planted(
            PLUGINS.family("beta"),
            FamilyOptions.NONE,
            new double[] {1, 0.5},
            new double[][] {{0, -1}, {-1, 0}}),
        new Planted(
            PLUGINS.family("hurdle"),
            poisson,
            new double[] {-9, 0.8},
            new double[][] {{1.5, 0}, {0, -0.08}}),
        SIGN_LIMITED);
  }

  @Test
  void thePluginPassesTheFamilyContract() {
    FamilyContract contract =
        new FamilyContract() {
          @Override
          protected FamilyProvider provider() {
            return SIGN_LIMITED.provider();
          }
        };
    assertThat(Contracts.failures(contract)).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("createCases")
  void recoversThePlantedGraphAndSimulatesFromIt(Planted planted) {
    Dataset data = planted.describe(toTable(planted.draw()));
    // The default rate admits an occasional weak false edge; only a gross one passes this rate.
    Fit fit = new Learner().fit(data, FitSettings.DEFAULT.withSelection(new Selection.Fdr(0.001)));

    assertThat(listEdges(fit)).containsExactlyInAnyOrder("x0x1", "x1x2", "x2x3");
    assertThat(fit.diagnostics())
        .extracting(Diagnostic::kind)
        .doesNotContain(Diagnostic.Kind.FORBIDDEN_EDGES);
    assertThat(Normalizability.of(fit.model()).answer()).isEqualTo(Verdict.Answer.YES);
    List<double[]> simulated =
        planted
            .describe(
                new Simulator(fit.model(), SimulationSettings.DEFAULT)
                    .draw(ROW_COUNT, new LocalEngine()))
            .values();
    for (int i = 0; i < 4; i++) {
      assertThat(computeCorrelation(planted.family(), simulated, i / 2, i % 2))
          .isCloseTo(
              computeCorrelation(planted.family(), data.values(), i / 2, i % 2), within(0.1));
    }
  }

  @Test
  void penalizedFitsKeepTheSignLimits() {
    Planted planted = SIGN_LIMITED;
    Fit fit =
        new Learner()
            .fit(
                planted.describe(toTable(planted.draw())),
                FitSettings.DEFAULT.withSelection(new Selection.Ebic()));

    assertThat(listEdges(fit)).contains("x0x1", "x1x2", "x2x3");
    assertThat(Normalizability.of(fit.estimate().conditionals()).answer())
        .isEqualTo(Verdict.Answer.YES);
  }

  /** Two counts that rise together need a positive weight, under which no model exists. */
  @Test
  void aDependenceOfForbiddenSignIsReportedAndIsNoEdge() {
    SplittableRandom random = new SplittableRandom(1);
    double[][] columns = new double[2][ROW_COUNT];
    for (int row = 0; row < ROW_COUNT; row++) {
      columns[0][row] = 1 + random.nextInt(8);
      columns[1][row] = 1 + Math.floor((2 + columns[0][row] / 2) * random.nextExponential());
      for (double[] column : columns) {
        column[row] *= random.nextInt(20) == 0 ? 0 : 1;
      }
    }

    Fit fit = new Learner().fit(SIGN_LIMITED.describe(toTable(columns)));

    assertThat(fit.edges()).isEmpty();
    assertThat(fit.diagnostics())
        .extracting(Diagnostic::kind)
        .contains(Diagnostic.Kind.FORBIDDEN_EDGES);
  }

  private static Table toTable(double[][] columns) {
    List<Column> named = new ArrayList<>();
    Arrays.stream(columns)
        .forEach(values -> named.add(new NumberColumn("x" + named.size(), values)));
    return new Table("planted", named);
  }

  private static List<String> listEdges(Fit fit) {
    return fit.edges().stream().map(edge -> edge.from() + edge.to()).toList();
  }

  /** The correlation of component k of x1 with component l of x2. */
  private static double computeCorrelation(Family family, List<double[]> columns, int k, int l) {
    double[] x =
        standardize(Arrays.stream(columns.get(1)).map(v -> family.statistic(v, k)).toArray());
    double[] y =
        standardize(Arrays.stream(columns.get(2)).map(v -> family.statistic(v, l)).toArray());
    return IntStream.range(0, x.length).mapToDouble(row -> x[row] * y[row]).average().orElseThrow();
  }

  private static double[] standardize(double[] values) {
    double mean = Arrays.stream(values).average().orElseThrow();
    double variance =
        Arrays.stream(values).map(v -> (v - mean) * (v - mean)).average().orElseThrow();
    return Arrays.stream(values).map(v -> (v - mean) / Math.sqrt(variance)).toArray();
  }
}
