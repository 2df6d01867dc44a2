package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.bdmrf.app.Bdmrf;
import org.bdmrf.app.BlockModel;
import org.bdmrf.app.DataSource;
import org.bdmrf.app.FitRequest;
import org.bdmrf.app.FitResult;
import org.bdmrf.app.SimulationRequest;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.query.PosteriorMarginals;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.HazardRatio;
import org.bdmrf.inference.specification.TableSpec;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * veteran.csv is the Veterans' Administration lung cancer trial (Kalbfleisch and Prentice, 1980),
 * as R's package survival 3.8 (LGPL) has it, with two made-up columns: weight and ward_id. The
 * recorded values are from that package's coxph(Surv(time, status) ~ age + celltype + karno + trt,
 * ties = "breslow").
 */
class SurvivalTest {
  private static final TableSpec SPEC =
      new TableSpec().survival("time", "status").family("age,karno", "gaussian");
  private static final TableSpec UNWEIGHTED =
      SPEC.ignore("weight").ignore("ward_id").independentRows();
  private static final double[] RATIOS = {0.99132, 0.46251, 0.72531, 0.30990, 0.96804, 1.34673};
  private static final double[] WEIGHTED_RATIOS = {
    0.98953, 0.47944, 0.77339, 0.36251, 0.96904, 1.51599
  };

  private final Bdmrf bdmrf = new Bdmrf();
  @TempDir Path directory;
  private Path veteran;

  @BeforeEach
  void copyTheTrial() throws IOException {
    veteran = directory.resolve("veteran.csv");
    try (InputStream in = SurvivalTest.class.getResourceAsStream("veteran.csv")) {
      Files.copy(in, veteran);
    }
  }

  @Test
  void hazardRatiosAreThoseOfCoxph() {
    assertRatios(UNWEIGHTED, RATIOS, 0.00923, 0.29756, 0.26865, 0.29629, 0.00541, 0.20536);
  }

  /** With weights = weight, and robust = TRUE and then FALSE. */
  @Test
  void weightsAndFrequenciesAreRespected() {
    TableSpec spec = SPEC.ignore("ward_id").independentRows();
    assertRatios(
        spec.weights("weight"),
        WEIGHTED_RATIOS,
        0.01177,
        0.21525,
        0.26079,
        0.28728,
        0.00511,
        0.18987);
    assertRatios(
        spec.frequencies("weight"),
        WEIGHTED_RATIOS,
        0.00649,
        0.21106,
        0.19149,
        0.20641,
        0.00370,
        0.14495);
  }

  /** With cluster = ward_id. */
  @Test
  void clustersAreRespected() {
    assertRatios(
        SPEC.ignore("weight"), RATIOS, 0.00973, 0.17135, 0.25502, 0.28333, 0.00459, 0.18241);
  }

  /**
   * One unit is thousands of standard deviations, and a marker that orders the times has no limit.
   */
  @ParameterizedTest
  @CsvSource({"1e-4, 1", "1, 0"})
  void aHazardRatioDoesNotOverflow(double unit, double noise) throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("marker,time,status"));
    for (int row = 0; row < 80; row++) {
      double marker = random.nextGaussian();
      lines.add(unit * marker + "," + Math.exp(noise * random.nextGaussian() - marker) + ",1");
    }
    FitResult result =
        bdmrf.fit(
            Files.write(directory.resolve("cohort.csv"), lines),
            new TableSpec().survival("time", "status"));
    result.writeTo(directory.resolve("out"));
    assertThat(result.value().fit().hazardRatios())
        .singleElement()
        .satisfies(ratio ->
            assertThat(ratio.ratio())
                .isGreaterThan(2)
                .isLessThan(noise > 0 ? 20 : Double.MAX_VALUE));
  }

  @Test
  void aRowWithoutATimeOrAStatusChangesNoRatio() throws IOException {
    List<String> lines = new ArrayList<>(Files.readAllLines(veteran));
    lines.addAll(List.of("1,large,,1,10,80,1,1", "2,adeno,500,,90,40,1,1"));
    Files.write(veteran, lines);

    assertRatios(UNWEIGHTED, RATIOS, 0.00923, 0.29756, 0.26865, 0.29629, 0.00541, 0.20536);
  }

  /** The recorded values are from predict, centered at its mean, survfit and concordance. */
  @Test
  void aSavedModelPredictsRiskAndSurvival() {
    fitVeteran(UNWEIGHTED).writeTo(directory.resolve("out"));
    BlockModel model = bdmrf.load(directory.resolve("out/model.json"));

    Table predicted = model.predict(DataSource.of(veteran)).value();

    assertThat(getNumbers(predicted, "time:hazard_ratio")[0]).isCloseTo(0.4085, within(0.005));
    assertThat(getNumbers(predicted, "time>100")[0]).isCloseTo(0.6817, within(0.02));
    assertThat(getNumbers(predicted, "time>200")[0]).isCloseTo(0.4326, within(0.02));
    assertThat(model.score(DataSource.of(veteran)).variables().getLast().predictability())
        .isCloseTo(0.47592, within(0.002));
  }

  /** In the trial 128 of 137 died, and Kaplan and Meier's survival at 100 days is 0.418. */
  @Test
  void simulatedRowsHaveTheTrialsTimesAndEvents() {
    Table simulated = fitVeteran(UNWEIGHTED).model().simulate(SimulationRequest.of(4000)).value();

    assertThat(
            IntStream.range(0, 4000)
                    .filter(row -> simulated.column("status").formatCell(row).equals("1"))
                    .count()
                / 4000.0)
        .isCloseTo(128.0 / 137, within(0.04));
    assertThat(
            Arrays.stream(getNumbers(simulated, "time")).filter(time -> time > 100).count()
                / 4000.0)
        .isCloseTo(0.418, within(0.04));
  }

  @Test
  void aPredictionNotesAnAbsentEventColumn() {
    Table times = new Table("times", List.of(new NumberColumn("time", new double[] {10})));

    assertThat(fitVeteran(UNWEIGHTED).model().predict(DataSource.of(times)).diagnostics())
        .anySatisfy(note -> assertThat(note.message().toString()).contains("'status'"));
  }

  @Test
  void aQueryTakesATimeWithItsStatus() {
    BlockModel model = fitVeteran(UNWEIGHTED).model();

    PosteriorMarginals marginals =
        model.infer(Map.of("time", "200", "status", "0"), Map.of()).value();

    assertThat(marginals.get("time").mean()).isEqualTo(200);
    assertThat(marginals.get("time").probability("censored")).isEqualTo(1);
    assertThat(marginals).isEqualTo(model.infer(Map.of("time", "-200"), Map.of()).value());
    assertThatThrownBy(() -> model.infer(Map.of("status", "0"), Map.of()))
        .hasMessageContaining("a value for both");
    assertThatThrownBy(() -> model.infer(Map.of("time", "200", "status", "2"), Map.of()))
        .hasMessageContaining("'status' cannot be '2'");
  }

  /** The times are Weibull, and a strong cause makes the unadjusted baseline wrong. */
  @Test
  void aMarkerWithShorterFollowUpGetsNoEdge() {
    Random random = new Random(1);
    double[][] columns = new double[4][3000];
    for (int row = 0; row < 3000; row++) {
      columns[0][row] = random.nextGaussian();
      columns[1][row] = random.nextInt(2);
      double time = Math.pow(random.nextExponential() * Math.exp(-1.5 * columns[0][row]), 2);
      double followUp = random.nextDouble() * (columns[1][row] == 1 ? 0.5 : 10);
      columns[2][row] = Math.min(time, followUp);
      columns[3][row] = time <= followUp ? 1 : 0;
    }
    List<String> names = List.of("cause", "marker", "time", "status");
    Table table =
        new Table(
            "cohort",
            IntStream.range(0, 4)
                .mapToObj(i -> new NumberColumn(names.get(i), columns[i]))
                .toList());

    FitResult result =
        bdmrf.fit(
            DataSource.of(table),
            FitRequest.DEFAULT.withSpec(new TableSpec().survival("time", "status")));

    assertThat(result.edges()).extracting(Edge::from).containsExactly("cause");
    assertThat(result.value().fit().hazardRatios().getFirst().ratio())
        .isCloseTo(Math.exp(1.5), withinPercentage(10));
  }

  @Test
  void aHazardThatFallsAndRisesHasACurveAndNoRatio() {
    Random random = new Random(2);
    double[] doses = random.doubles(800).map(u -> 4 * u - 2).toArray();
    double[] times =
        Arrays.stream(doses).map(x -> random.nextExponential() * Math.exp(-x * x)).toArray();
    Table table =
        new Table(
            "cohort",
            List.of(
                new NumberColumn("dose", doses),
                new NumberColumn("time", Arrays.stream(times).map(t -> Math.min(t, 1)).toArray()),
                new NumberColumn(
                    "status", Arrays.stream(times).map(t -> t < 1 ? 1 : 0).toArray())));

    FitResult result =
        bdmrf.fit(
            DataSource.of(table),
            FitRequest.DEFAULT.withSpec(new TableSpec().survival("time", "status")));

    assertThat(result.edges()).singleElement().matches(Edge::curved);
    assertThat(result.value().fit().hazardRatios()).isEmpty();
  }

  @Test
  void theCommandLineNamesBothWaysOutAndWritesTheRatios() {
    Path out = directory.resolve("out");

    assertThat(CommandRun.assertInputError("fit", veteran, "--out", out))
        .contains("--survival \"time,status\"", "--family \"time=continuous\"");
    CommandRun.assertSuccess("inspect", veteran, "--family", "time=continuous");
    CommandRun.assertSuccess(
        "bootstrap",
        veteran,
        "--survival",
        "time,status=1",
        "--independent-rows",
        "--replicates",
        4,
        "--case-drops",
        0,
        "--out",
        out);

    assertThat(out.resolve("hazard-ratios.csv"))
        .content()
        .contains("celltype,time,squamous vs adeno,0.3");
  }

  private void assertRatios(TableSpec spec, double[] ratios, double... standardErrors) {
    List<HazardRatio> actual = fitVeteran(spec).value().fit().hazardRatios();

    assertThat(actual.stream().mapToDouble(HazardRatio::ratio).toArray())
        .containsExactly(ratios, within(2e-4));
    assertThat(actual.stream().mapToDouble(HazardRatio::standardError).toArray())
        .containsExactly(standardErrors, within(1e-4));
  }

  private FitResult fitVeteran(TableSpec spec) {
    return bdmrf.fit(
        DataSource.of(veteran), FitRequest.DEFAULT.withSpec(spec).withRequiredEdges("time=*"));
  }

  private static double[] getNumbers(Table table, String name) {
    return ((NumberColumn) table.column(name)).values();
  }
}
