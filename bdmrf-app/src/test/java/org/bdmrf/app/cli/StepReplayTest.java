package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.inference.time.Baselines;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.inference.time.Timeline;
import org.bdmrf.io.model.ModelReader;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StepReplayTest {
  private static final Plugins PLUGINS = Plugins.load();
  private static final Lags LAGS = new Lags(1, Timeline.ROWS.withPerson("who").withTime("wave"));

  @TempDir static Path directory;
  private static Path panelFile;
  private static Path modelFile;

  @BeforeAll
  static void fitLaggedPanel() throws IOException {
    Random random = new Random(1);
    StringBuilder csv = new StringBuilder("who,wave,x,y\n");
    for (int person = 0; person < 30; person++) {
      double x = 0;
      for (int wave = 1; wave <= 8; wave++) {
        double y = 0.8 * x + random.nextGaussian();
        x = random.nextGaussian();
        csv.append("p" + person + "," + wave + "," + (x + person % 3) + "," + y + "\n");
      }
    }
    panelFile = Files.writeString(directory.resolve("panel.csv"), csv);
    modelFile = directory.resolve("fit/model.json");
    CommandRun.assertSuccess(
        "fit",
        panelFile,
        "--lag",
        1,
        "--person",
        "who",
        "--time",
        "wave",
        "--out",
        modelFile.getParent());
  }

  @Test
  void javaAndTheCommandLinePredictTheSameFromALaggedModel() {
    Path output = directory.resolve("predicted.csv");
    CommandRun.assertSuccess("predict", modelFile, panelFile, "--out", output);
    double[] expected = ((NumberColumn) readTable(output).column("y")).values();

    Table panel = readTable(panelFile);
    Learner learner = new Learner();
    Fit fit =
        learner.fit(
            LAGS.describe(new TableSpec(), panel, PLUGINS, learner.engine()).described().dataset());
    for (Model model :
        new Model[] {fit.model(), LAGS.stamp(fit).model(), ModelReader.read(modelFile, PLUGINS)}) {
      assertThat(model.steps()).containsExactly(LAGS, new Baselines(LAGS.timeline()));
      Predictor predictor = Predictor.of(model, panel);
      assertThat(predictor.predict("y").means()).containsExactly(expected, within(1e-6));
      // y depends on the previous x alone, which only the steps supply.
      Predictor withoutSteps = Predictor.of(model.withSteps(List.of()), panel);
      assertThat(predictor.predict("y").predictability())
          .isGreaterThan(withoutSteps.predict("y").predictability() + 0.1);
    }
  }

  @Test
  void anImputedTableHasOnlyTheInputColumns() {
    Path output = directory.resolve("imputed.csv");
    CommandRun.assertSuccess("predict", modelFile, panelFile, "--impute", "--out", output);
    assertThat(readTable(output).columns())
        .extracting(Column::name)
        .containsExactly("who", "wave", "x", "y");
  }

  private static Table readTable(Path file) {
    return new TableReader().read(file).table();
  }
}
