package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CancellationException;
import org.bdmrf.inference.bootstrap.Bootstrap;
import org.bdmrf.inference.bootstrap.BootstrapSettings;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.io.output.CheckpointFolder;
import org.bdmrf.io.result.BootstrapFiles;
import org.bdmrf.io.result.LagFiles;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResamplingCommandsTest {
  @TempDir Path directory;
  private Path table;

  @BeforeEach
  void writeATable() throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("person,wave,x,y,z\n");
    for (int row = 0; row < 200; row++) {
      double x = random.nextGaussian();
      double y = (row % 2) * x + random.nextGaussian();
      String z = x + random.nextGaussian() > 0 ? "yes" : "no";
      text.append("p" + row / 2 + ",w" + row % 2 + "," + x + "," + y + "," + z + "\n");
    }
    table = Files.writeString(directory.resolve("table.csv"), text);
  }

  private CommandRun bootstrap(String out, int threads, int seed) {
    return CommandRun.assertSuccess(
        "bootstrap",
        table,
        "--ignore",
        "person,wave",
        "--replicates",
        30,
        "--threads",
        threads,
        "--seed",
        seed,
        "--out",
        directory.resolve(out));
  }

  /** Leaves the checkpoint of the default seed's run, stopped after its twelfth replicate. */
  private void interruptABootstrap(String out) {
    Dataset data =
        new TableSpec()
            .ignore("person,wave")
            .describe(new TableReader().read(table).table(), Plugins.load())
            .dataset();
    int[] done = {0};
    Progress stopping =
        (label, _) ->
            () -> {
              if (label.equals("Resampling") && ++done[0] == 12) {
                throw new CancellationException();
              }
            };
    Bootstrap bootstrap =
        new Bootstrap(
            new Learner(Plugins.load().estimator("lasso"), new LocalEngine(2, stopping)),
            new BootstrapSettings(30),
            new CheckpointFolder(directory.resolve(out), _ -> {}));
    assertThatThrownBy(() -> bootstrap.run(data)).isInstanceOf(CancellationException.class);
  }

  @Test
  void aResumedBootstrapWritesTheSameBytesAtAnyThreadCount() {
    bootstrap("whole", 1, 1);
    interruptABootstrap("resumed");

    assertThat(bootstrap("resumed", 2, 2).err()).doesNotContain("Resuming");
    assertThat(bootstrap("resumed", 2, 1).err()).contains("12 fits were already done");
    for (String name : BootstrapFiles.NAMES) {
      assertThat(directory.resolve("resumed").resolve(name))
          .hasSameBinaryContentAs(directory.resolve("whole").resolve(name));
    }
    assertThat(directory.resolve("resumed")).isDirectoryNotContaining("glob:**checkpoint*");
    assertThat(directory.resolve("whole/edges.csv")).content().contains(",lower,upper,inclusion,");
  }

  @Test
  void aCheckpointOfOtherDataIsNotUsed() throws IOException {
    interruptABootstrap("out");
    Files.writeString(table, Files.readString(table).replaceFirst("yes", "no"));

    assertThat(bootstrap("out", 1, 1).err()).doesNotContain("Resuming");
  }

  @Test
  void fitAddsHeldOutPredictabilityWhenAsked() {
    CommandRun.assertSuccess(
        "fit", table, "--ignore", "person", "--held-out", 3, "--out", directory);

    assertThat(directory.resolve("nodes.csv")).content().contains(",held_out_predictability,");
  }

  @Test
  void comparesPairedWaves() throws IOException {
    CommandRun run =
        CommandRun.assertSuccess(
            "compare",
            table,
            "--by",
            "wave",
            "--paired",
            "person",
            "--permutations",
            39,
            "--out",
            directory);

    assertThat(run.out()).contains("wave = w0: 100 rows", "x with y: ");
    List<String> tests = Files.readAllLines(directory.resolve("tests.csv"));
    assertThat(tests.get(0)).isEqualTo("test,statistic,p_value");
    assertThat(tests.get(1)).startsWith("largest_edge_difference,").endsWith(",0.025");
    assertThat(directory.resolve("network.svg")).content().contains("wave = w0", "wave = w1");
  }

  @Test
  void resamplesDiariesAndPermutesWholeClusters() throws IOException {
    Random random = new Random(1);
    StringBuilder text = new StringBuilder("person,arm,x,y\n");
    double x = 0;
    for (int row = 0; row < 600; row++) {
      // One person of the ten is unlike the rest, which is no difference between the arms.
      double y = (row < 60 ? 3 : 0) * x + random.nextGaussian();
      x = random.nextGaussian();
      text.append("p" + row / 60 + ",a" + row / 300 + "," + x + "," + y + "\n");
    }
    Files.writeString(table, text);
    CommandRun.assertSuccess(
        "compare",
        table,
        "--by",
        "arm",
        "--lag",
        1,
        "--person",
        "person",
        "--require",
        "x[t-1]=y",
        "--permutations",
        19,
        "--out",
        directory);
    String[] largest = Files.readAllLines(directory.resolve("tests.csv")).get(1).split(",", -1);
    assertThat(Double.parseDouble(largest[1])).isGreaterThan(0.2);
    assertThat(Double.parseDouble(largest[2])).isGreaterThan(0.1);

    CommandRun.assertSuccess(
        "bootstrap",
        table,
        "--ignore",
        "arm",
        "--lag",
        1,
        "--person",
        "person",
        "--replicates",
        5,
        "--out",
        directory);
    assertThat(directory.resolve(LagFiles.NAME)).exists();
  }

  @Test
  void rejectsWhatCannotBeResampled() {
    assertThat(CommandRun.assertInputError("compare", table, "--by", "wav", "--out", directory))
        .contains("'wave'");
    assertThat(CommandRun.assertInputError("compare", table, "--by", "person", "--out", directory))
        .contains("100 different values");
    assertThat(
            CommandRun.assertInputError(
                "compare",
                table,
                "--by",
                "wave",
                "--paired",
                "y",
                "--ignore",
                "person",
                "--out",
                directory))
        .contains("not paired");
    assertThat(
            CommandRun.assertInputError("bootstrap", table, "--replicates", 0, "--out", directory))
        .contains("--replicates");
  }
}
