package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.bdmrf.app.Bdmrf;
import org.bdmrf.app.ComparisonRequest;
import org.bdmrf.app.DataSource;
import org.bdmrf.app.FitRequest;
import org.bdmrf.app.FitResult;
import org.bdmrf.app.PreparationRequest;
import org.bdmrf.app.Result;
import org.bdmrf.app.RunListener;
import org.bdmrf.app.console.OptionNames;
import org.bdmrf.data.Message;
import org.bdmrf.inference.bootstrap.BootstrapSettings;
import org.bdmrf.inference.power.PowerSettings;
import org.bdmrf.inference.preparation.CountPreparation;
import org.bdmrf.inference.preparation.Preparation;
import org.bdmrf.inference.preparation.PreparedTable;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.settings.PathSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.selection.EdgeRule;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A Java caller gets the files, the summary and the errors of the command line. */
class EntryPointTest {
  private static final TableSpec SPEC =
      new TableSpec().block("mutation", "mut_*").block("clinical", "clin_*");
  private static final FitRequest REQUEST = FitRequest.DEFAULT.withSpec(SPEC);
  private static final String BLOCKS = " --block mutation=mut_* --block clinical=clin_*";

  @TempDir static Path inputs;
  private static Path table;
  private static DataSource data;

  @TempDir Path directory;
  private final Bdmrf bdmrf = new Bdmrf();

  @BeforeAll
  static void writeTable() {
    table = inputs.resolve("table.csv");
    data = DataSource.of(table);
    CommandRun.assertSuccess("example", "--rows", 200, "--out", table);
  }

  @Test
  void aModeratedFitMatches() throws IOException {
    FitRequest request =
        REQUEST
            .withSettings(FitSettings.DEFAULT.withSeed(7))
            .withForbiddenEdges("mut_*=mut_*")
            .withModerators("clin_size*")
            .withModeratorValues("clin_size_mm=20,30");
    FitResult result = bdmrf.fit(data, request);

    assertThat(result.moderation()).isPresent();
    assertMatches(
        result,
        "fit @ --seed 7 --forbid mut_*=mut_* --moderators clin_size* --at clin_size_mm=20,30"
            + BLOCKS);
  }

  @Test
  void aTimeVaryingFitMatches() throws IOException {
    assertMatches(
        bdmrf.fit(data, REQUEST.withTimeVarying(2).withBandwidth(0.5).withHeldOutFolds(2)),
        "fit @ --held-out 2 --time-varying --points 2 --bandwidth 0.5" + BLOCKS);
  }

  @Test
  void resamplingAndPathsMatch() throws IOException {
    assertMatches(
        bdmrf.bootstrap(data, REQUEST, new BootstrapSettings(4, 0)),
        "bootstrap @ --replicates 4 --case-drops 0" + BLOCKS);
    assertMatches(
        bdmrf.compare(data, REQUEST, ComparisonRequest.by("clin_relapse").withPermutations(3)),
        "compare @ --by clin_relapse --permutations 3" + BLOCKS);
    assertMatches(bdmrf.tracePath(data, REQUEST, PathSettings.DEFAULT), "path @" + BLOCKS);
  }

  @Test
  void aLaggedFitPredictsAndSimulatesAsItsSavedModelDoes() throws IOException {
    FitResult result = bdmrf.fit(data, REQUEST.withLag(1));
    Path model = assertMatches(result, "fit @ --lag 1" + BLOCKS).resolve(Bdmrf.MODEL_FILE);

    assertMatches(result.predict(data), "predict " + model + " @");
    assertMatches(result.simulate(20), "simulate " + model + " --rows 20");
    assertThat(result.predict(data).value().rowCount()).isEqualTo(200);
    assertThat(bdmrf.load(model).score(data)).isEqualTo(result.score(data));
  }

  @Test
  void pairSettingsAndPowerMatch() throws IOException {
    PairSettings pairs = PairSettings.DEFAULT.withNegligibleStrength(0.2).withShrinkage(false);
    FitResult result = bdmrf.fit(data, REQUEST.withSettings(FitSettings.DEFAULT.withPairs(pairs)));
    Path output = assertMatches(result, "fit @ --negligible 0.2 --no-shrinkage" + BLOCKS);

    assertThat(Files.readString(output.resolve("pairs.csv")))
        .startsWith("from,to,strength,standard_error,p_value,q_value,verdict\n")
        .contains(",present\n", ",absent\n", ",undecided\n");
    assertMatches(
        result.model().estimatePower(new PowerSettings(List.of(100, 50), 2)),
        "power " + output.resolve(Bdmrf.MODEL_FILE) + " --rows 100,50 --replicates 2");
  }

  @Test
  void aTableInMemoryGivesTheEdgesOfItsFile() {
    assertThat(bdmrf.fit(new TableReader().read(table).table()).edges())
        .isNotEmpty()
        .isEqualTo(bdmrf.fit(table).edges());
  }

  @Test
  void countsAreDetectedAndAnotherRecipeIsRejected() throws IOException {
    for (int seed = 1; seed <= 2; seed++) {
      CommandRun.assertSuccess(
          "example", "--sequencing", "--rows", 40, "--seed", seed, "--out", inputs + "/" + seed);
    }
    Result<PreparedTable> first = prepareCounts(inputs.resolve("1/counts.csv"));
    assertMatches(first, "prepare rna=" + inputs.resolve("1/counts.csv") + " --top 4");
    FitResult result = bdmrf.fit(DataSource.of(first.value()), FitRequest.DEFAULT);
    DataSource second = DataSource.of(prepareCounts(inputs.resolve("2/counts.csv")).value());

    assertThat(result.predict(DataSource.of(first.value())).diagnostics()).isEmpty();
    assertThatThrownBy(() -> result.predict(second)).hasMessageContaining("another scale");
  }

  @Test
  void aListenerReceivesTheSummary() {
    List<Message> lines = new ArrayList<>();
    RunListener listener =
        new RunListener() {
          @Override
          public void onSummary(Message line) {
            lines.add(line);
          }
        };

    assertThat(bdmrf.withListener(listener).fit(data, REQUEST).summary())
        .isNotEmpty()
        .isEqualTo(lines);
  }

  @Test
  void theOutputDirectoryIsCheckedBeforeTheTableIsRead() throws IOException {
    Files.writeString(directory.resolve("edges.csv"), "not a result");
    DataSource absent = DataSource.of(directory.resolve("absent.csv"));

    assertThatThrownBy(() -> bdmrf.fit(absent, REQUEST.withOutputDirectory(directory)))
        .hasMessageContaining("edges.csv would be overwritten");
  }

  @Test
  void invalidCombinationsNameJavaParameters() {
    assertThatThrownBy(
            () -> bdmrf.fit(data, REQUEST.withSettings(FitSettings.DEFAULT.withRule(EdgeRule.OR))))
        .hasMessageStartingWith("'rule' does not apply to 'select' fdr");
    assertThatThrownBy(() -> bdmrf.fit(data, REQUEST.withOrder(3).withHeldOutFolds(2)))
        .hasMessage("'heldOut' does not combine with 'moderators' or 'order'; keep one.");
    assertThatThrownBy(() -> bdmrf.bootstrap(data, REQUEST.withOrder(3), new BootstrapSettings(4)))
        .hasMessageContaining("'order' does not combine with the bootstrap");
  }

  private Result<PreparedTable> prepareCounts(Path file) {
    return bdmrf.prepare(
        new PreparationRequest(
            List.of(PreparationRequest.Input.prefixed("rna", DataSource.of(file))),
            new Preparation(),
            new CountPreparation(CountPreparation.DEFAULT_MINIMUM_MEAN, 4, OptionalDouble.empty()),
            Optional.empty()));
  }

  /** Runs the command, in which @ is the table, and returns the path of its output. */
  private Path assertMatches(Result<?> result, String command) throws IOException {
    Path fromJava = Files.createTempDirectory(directory, "java");
    Path fromCommand = Files.createTempDirectory(directory, "command");
    result.writeTo(fromJava.resolve("out"));
    Stream<Object> words =
        Stream.of(command.split(" ")).map(word -> word.equals("@") ? table : word);
    CommandRun run =
        CommandRun.assertSuccess(
            Stream.concat(words, Stream.of("--out", fromCommand.resolve("out"))).toArray());

    assertThat(EngineOptionTest.readFiles(fromJava))
        .isNotEmpty()
        .isEqualTo(EngineOptionTest.readFiles(fromCommand));
    assertThat(run.out().lines())
        .containsAll(result.summary().stream().map(OptionNames::render).toList());
    assertThat(run.err().lines())
        .containsExactlyElementsOf(
            result.diagnostics().stream()
                .map(diagnostic -> "Note: " + OptionNames.render(diagnostic.message()))
                .toList());
    return fromCommand.resolve("out");
  }
}
