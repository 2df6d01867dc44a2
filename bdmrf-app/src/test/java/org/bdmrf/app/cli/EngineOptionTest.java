package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every kind of task can leave the process. A new user of the engine gets a line here. */
class EngineOptionTest {
  @TempDir static Path inputs;

  @BeforeAll
  static void writeInputs() throws IOException {
    CommandRun.assertSuccess(
        parseCommand("example --rows 150 --out @table.csv --model @model.json"));
    List<String> lines = new ArrayList<>(Files.readAllLines(inputs.resolve("table.csv")));
    for (int row = 1; row < lines.size(); row += 4) {
      String[] cells = lines.get(row).split(",");
      cells[row % 7] = "";
      lines.set(row, String.join(",", cells));
    }
    Files.write(inputs.resolve("incomplete.csv"), lines);
    Random random = new Random(1);
    StringBuilder regulated = new StringBuilder("a,b,y\n");
    for (int row = 0; row < 200; row++) {
      double[] regulators = {random.nextGaussian(), random.nextGaussian()};
      double gene = regulators[row % 2] + 0.1 * random.nextGaussian();
      regulated.append(regulators[0] + "," + regulators[1] + "," + gene + "\n");
    }
    Files.writeString(inputs.resolve("regulated.csv"), regulated);
    Files.copy(Path.of("../docs/examples/genes.json"), inputs.resolve("genes.json"));
    CommandRun.assertSuccess(parseCommand("simulate @genes.json --rows 200 --out @genes.csv"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "inspect @incomplete.csv",
        "fit @table.csv --block a=mut_* --block b=rna_* --covariates clin_*",
        "fit @table.csv --forbid mut_*=rna_* --require mut_TP53=clin_size_mm",
        "fit @table.csv --family rna_*=negative-binomial --select ebic",
        "fit @table.csv --select cv --folds 3",
        "fit @table.csv --select fixed --lambda 0.2",
        "fit @incomplete.csv --held-out 2",
        "fit @incomplete.csv --select stars --subsamples 4",
        "fit @regulated.csv --block tf=a,b --block gene=y --pointer y=a,b",
        "fit @genes.csv --structure @genes.json",
        "bootstrap @table.csv --ignore rna_* --replicates 10 --case-drops 1",
        "compare @table.csv --ignore rna_* --by clin_relapse --permutations 20",
        "path @table.csv --steps 3 --lambda-min 0.2",
        "predict @model.json @table.csv",
        "predict @genes.json @genes.csv",
        "simulate @model.json --rows 50",
        "infer @model.json --draws 1000",
        "simulate @genes.json --rows 50",
        "infer @genes.json --task marginals --method gibbs --sweeps 200",
        "infer @genes.json --task map --method anneal --sweeps 200",
      })
  void serializedTasksWriteTheSameFiles(String command, @TempDir Path directory)
      throws IOException {
    Map<Path, String> local = runAndReadFiles(command, "local", directory);
    assertThat(runAndReadFiles(command, "serializing", directory)).isNotEmpty().isEqualTo(local);
  }

  @Test
  void withoutSparkSaysHowToAddIt() {
    assertThat(
            CommandRun.assertInputError(
                parseCommand("inspect @table.csv --engine spark --master local")))
        .contains("bdmrf-spark/target/spark");
  }

  @Test
  void rejectsAnUnknownEngineAndAnUnusedMaster() {
    assertThat(CommandRun.assertInputError(parseCommand("inspect @table.csv --engine sparc")))
        .contains("no engine 'sparc'", "local");
    assertThat(CommandRun.assertInputError(parseCommand("inspect @table.csv --master local")))
        .contains("--engine spark");
  }

  private static Map<Path, String> runAndReadFiles(String command, String engine, Path parent)
      throws IOException {
    Path directory = Files.createDirectory(parent.resolve(engine));
    CommandRun.assertSuccess(
        parseCommand(
            command, "--debug", "--engine", engine, "--out", directory.resolve("out.csv")));
    return readFiles(directory);
  }

  /** The text of each visible file under a directory, by relative path. */
  static Map<Path, String> readFiles(Path directory) throws IOException {
    Map<Path, String> contents = new TreeMap<>();
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!Files.isHidden(file)) {
          contents.put(directory.relativize(file), Files.readString(file));
        }
      }
    }
    return contents;
  }

  /** The words of a command, in which @ marks an input file. */
  private static Object[] parseCommand(String command, Object... more) {
    Stream<Object> words =
        Arrays.stream(command.split(" "))
            .map(word -> word.startsWith("@") ? inputs.resolve(word.substring(1)) : word);
    return Stream.concat(words, Arrays.stream(more)).toArray();
  }
}
