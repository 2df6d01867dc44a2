package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.bdmrf.data.Table;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.analysis.HeldOut;
import org.bdmrf.inference.bootstrap.Bootstrap;
import org.bdmrf.inference.bootstrap.BootstrapSettings;
import org.bdmrf.inference.bootstrap.Uncertainty;
import org.bdmrf.inference.checkpoint.Checkpoint;
import org.bdmrf.inference.comparison.GroupComparison;
import org.bdmrf.inference.comparison.GroupDifferences;
import org.bdmrf.inference.comparison.Groups;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.io.result.FitFiles;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.model.Dataset;
import org.bdmrf.plugin.Reference;
import org.bdmrf.registry.Plugins;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionRequest;
import org.bdmrf.selection.SelectionSummary;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Selectors by name on the command line, and a third party's selector in every analysis. */
class SelectorsTest {
  private static final Learner LEARNER = new Learner();

  @TempDir Path directory;
  private Path file;
  private Table table;
  private Dataset data;

  /** The only edge, between x and y, is positive in one group and absent in the other. */
  @BeforeEach
  void writeTable() throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("group,x,y,z\n");
    for (int row = 0; row < 400; row++) {
      double x = random.nextGaussian();
      double y = 2 * (row % 2) * x + random.nextGaussian();
      text.append("g" + row % 2 + "," + x + "," + y + "," + random.nextGaussian() + "\n");
    }
    file = Files.writeString(directory.resolve("table.csv"), text);
    table = new TableReader().read(file).table();
    data = new TableSpec().ignore("group").describe(table, Plugins.load()).dataset();
  }

  @Test
  void optionsFollowTheName() {
    CommandRun run =
        CommandRun.assertSuccess(
            "fit",
            file,
            "--select",
            "STARS:beta=0.2,subsamples=3",
            "--out",
            directory.resolve("out"));
    assertThat(run.out()).contains("β = 0.2, 3 subsamples");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--select glasso | cv, ebic, fdr, fixed, stars",
        "--select ebic:gama=1 | It takes gamma",
        "--select ebic:gamma | key=value",
        "--select ebic:gamma=high | must be a number",
        "--select cv:folds=2.5 | must be an integer",
        "--select fdr:rate=0.9 | --fdr must be above 0",
        "--select fixed | need --lambda",
        "--select ebic --folds 3 | --select ebic and --folds",
        "--select ebic:gamma=1 --gamma 2 | Both --gamma and --select",
        "--rule or | --rule does not apply"
      })
  void invalidOptionsAreExplained(String options, String expected) {
    List<Object> arguments =
        new ArrayList<>(List.of("fit", file, "--out", directory.resolve("out")));
    arguments.addAll(List.of(options.split(" ")));
    assertThat(CommandRun.assertInputError(arguments.toArray())).contains(expected);
  }

  @Test
  void theReportDescribesAndCitesAPluginSelector() {
    FitFiles.of("Test", analyze(0.5)).writeTo(directory.resolve("out"));
    assertThat(directory.resolve("out/report.html"))
        .content()
        .contains("subsample frequency (Meinshausen", "Stability selection.")
        .doesNotContain("Benjamini");
    assertThat(directory.resolve("out/edges.csv")).content().contains("frequency");
  }

  @Test
  void aPluginSelectorIsResampledAndItsSettingsIdentifyTheCheckpoint() {
    List<String> keys = new ArrayList<>();
    Checkpoint checkpoint =
        key -> {
          keys.add(key);
          return Checkpoint.NONE.open(key);
        };
    Bootstrap bootstrap = new Bootstrap(LEARNER, new BootstrapSettings(4, 0), checkpoint);
    for (double minFrequency : new double[] {0.9, 0.9, 0.8}) {
      Analysis analysis = analyze(minFrequency);
      Uncertainty uncertainty = bootstrap.run(analysis, data, createSettings(minFrequency));
      assertThat(uncertainty.diagnostics().toString()).doesNotContain("failed");
      assertThat(uncertainty.inclusion(analysis.fit().edges().getFirst())).isOne();
    }
    assertThat(keys.getFirst()).isEqualTo(keys.get(1)).isNotEqualTo(keys.get(2));
  }

  @Test
  void aPluginSelectorComparesGroupsAndPredictsHeldOutRows() {
    GroupDifferences differences =
        new GroupComparison(LEARNER, 19)
            .run(data, Groups.by(table.column("group")), createSettings(0.5), Map.of());
    assertThat(differences.structure().pValue()).isEqualTo(0.05);
    // Over both groups, y has the slope 1 on x and the variance 3.
    assertThat(HeldOut.predictability(LEARNER, data, createSettings(0.5), 3).get("y"))
        .isBetween(0.23, 0.43);
  }

  private Analysis analyze(double minFrequency) {
    return Analysis.of(
        LEARNER.fit(data, createSettings(minFrequency)), data, Map.of(), LEARNER.engine());
  }

  private static FitSettings createSettings(double minFrequency) {
    return FitSettings.DEFAULT.withSelection(new FrequencySelector(minFrequency));
  }

  /** Not a record, so that neither its string form nor its description shows its setting. */
  private static final class FrequencySelector implements GraphSelector {
    private final double minFrequency;

    FrequencySelector(double minFrequency) {
      this.minFrequency = minFrequency;
    }

    @Override
    public String name() {
      return "frequency";
    }

    @Override
    public SelectedGraph select(SelectionRequest request) {
      Map<Pair, Double> frequencies = new HashMap<>();
      for (SelectedGraph graph : request.mapSubsamples(4, 0.5, new Selection.Fdr()::select)) {
        graph.evidence().keySet().forEach(pair -> frequencies.merge(pair, 0.25, Double::sum));
      }
      frequencies.values().removeIf(frequency -> frequency < minFrequency);
      Reference reference =
          new Reference(
              "Meinshausen & Bühlmann, 2010",
              "Meinshausen, N., & Bühlmann, P. (2010). Stability selection.");
      return SelectedGraph.of(
          frequencies,
          SelectionSummary.of("Edges were chosen by subsample frequency.", reference)
              .withEvidence("frequency"));
    }
  }
}
