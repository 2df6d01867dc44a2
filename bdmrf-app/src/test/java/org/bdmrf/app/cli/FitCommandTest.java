package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.app.Bdmrf;
import org.bdmrf.app.Example;
import org.bdmrf.io.result.FitFiles;
import org.bdmrf.model.Member;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FitCommandTest {
  private static final Object[] BLOCKS = {
    "--block", "mutation=mut_*", "--block", "expression=rna_*", "--block", "clinical=clin_*"
  };

  @TempDir static Path shared;
  private static Path table;
  private static Path results;
  private static CommandRun run;

  @BeforeAll
  static void fitTheExample() {
    table = shared.resolve("table.csv");
    results = shared.resolve("results");
    CommandRun.assertSuccess("example", "--out", table);
    run = fitInBlocks("--out", results, "--threads", 2);
  }

  private static CommandRun fitInBlocks(Object... options) {
    return CommandRun.assertSuccess(
        Stream.of(new Object[] {"fit", table}, BLOCKS, options).flatMap(Stream::of).toArray());
  }

  private static List<List<String>> readRows(Path file) throws IOException {
    return Files.readAllLines(file).stream().map(line -> List.of(line.split(",", -1))).toList();
  }

  @Test
  void pointersAreLearnedSavedAndPredicted(@TempDir Path directory) throws IOException {
    Random random = new Random(1);
    StringBuilder rows = new StringBuilder("id,g_a,g_b,g_y\n");
    for (int row = 0; row < 500; row++) {
      double a = random.nextGaussian();
      double b = random.nextGaussian();
      rows.append(
          "s%d,%s,%s,%s\n"
              .formatted(row, a, b, (row % 2 == 0 ? a : b) + 0.1 * random.nextGaussian()));
    }
    Path data = Files.writeString(directory.resolve("genes.csv"), rows);
    Path out = directory.resolve("pointer-fit");
    Path targets = directory.resolve("targets.csv");

    CommandRun.assertSuccess(
        "fit",
        data,
        "--block",
        "tf=g_a,g_b",
        "--block",
        "gene=g_y",
        "--pointer",
        "g_*=g_a,g_b",
        "--out",
        out);
    CommandRun.assertSuccess("predict", out.resolve("model.json"), data, "--pointers", targets);

    assertThat(Files.readAllLines(out.resolve("pointers.csv")))
        .hasSize(4)
        .first()
        .isEqualTo("variable,target,probability,weight,context");
    List<String> lines = Files.readAllLines(targets);
    assertThat(lines.getFirst()).isEqualTo("id,g_y,g_y=g_a,g_y=g_b,g_y=nil");
    assertThat(
            IntStream.range(0, 500)
                .filter(row -> lines.get(row + 1).contains(row % 2 == 0 ? ",g_a," : ",g_b,")))
        .hasSizeGreaterThan(450);
    assertThat(
            CommandRun.assertInputError(
                "fit", data, "--pointer", "g_y=g_a", "--held-out", "3", "--out", out))
        .contains("--held-out does not combine with --pointer");
  }

  @Test
  void findsTheGraphThatTheExampleWasDrawnFrom() throws IOException {
    Set<Set<String>> truth =
        Example.model(Plugins.load()).terms().stream()
            .map(term -> term.members().stream().map(Member::variable).collect(Collectors.toSet()))
            .collect(Collectors.toSet());
    List<List<String>> edges = readRows(results.resolve("edges.csv"));
    assertThat(edges.get(0)).startsWith("from", "to", "directed", "weight", "strength", "q_value");
    long truePositiveCount =
        edges.stream().filter(edge -> truth.contains(Set.copyOf(edge.subList(0, 2)))).count();
    assertThat(truePositiveCount).isGreaterThanOrEqualTo(truth.size() - 2);
    assertThat(edges.size() - 1 - truePositiveCount).isLessThanOrEqualTo(3);
    assertThat(run.out()).contains("1000 rows and 20 variables", "Found " + (edges.size() - 1));
  }

  @Test
  void describesEachNode() throws IOException {
    List<List<String>> nodes = readRows(results.resolve("nodes.csv"));
    assertThat(nodes).hasSize(21);
    assertThat(nodes.get(0)).contains("predictability", "strength", "betweenness");
    assertThat(nodes.stream().map(node -> String.join(",", node.subList(0, 6))))
        .contains(
            "name,block,family,transform,levels,coded_one",
            "clin_relapse,clinical,bernoulli,none,no|yes,yes",
            "clin_subtype,clinical,categorical,none,basal|her2|luminal,");
  }

  @Test
  void recordsItsProvenanceButNoPath() throws Exception {
    byte[] hash = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(table));
    assertThat(Files.readString(results.resolve("model.json")))
        .contains(HexFormat.of().formatHex(hash), Bdmrf.version(), "block mutation=mut_*");
    for (String name : FitFiles.NAMES) {
      assertThat(Files.readString(results.resolve(name))).doesNotContain(shared.toString());
    }
  }

  @Test
  void oneQuietThreadWritesTheSameBytes(@TempDir Path directory) {
    assertThat(fitInBlocks("--out", directory, "--threads", 1, "--quiet").out()).isEmpty();
    for (String name : FitFiles.NAMES) {
      assertThat(directory.resolve(name)).hasSameBinaryContentAs(results.resolve(name));
    }
  }

  @Test
  void rejectsBadInputAndMakesNoDirectory(@TempDir Path directory) {
    Path out = directory.resolve("results");
    assertThat(CommandRun.assertInputError("fit", "absent.csv", "--out", out))
        .contains("absent.csv");
    assertThat(CommandRun.assertInputError("fit", table, "--block", "a=typo", "--out", out))
        .contains("typo");
    assertThat(CommandRun.assertInputError("fit", table, "--threads", 0, "--out", out))
        .contains("threads");
    assertThat(CommandRun.assertInputError("fit", table, "--out", table))
        .contains("not a directory");
    assertThat(out).doesNotExist();
  }

  @Test
  void pathWritesItsStepsBesideAFit() throws IOException {
    CommandRun.assertSuccess(
        "path", table, "--lambda-max", 4, "--lambda-min", 0.25, "--steps", 3, "--out", results);
    List<List<String>> steps = readRows(results.resolve("path.csv"));
    assertThat(steps).hasSize(4);
    assertThat(steps.get(0)).containsExactly("step", "lambda", "edges", "objective");
    assertThat(Double.parseDouble(steps.get(2).get(1))).isCloseTo(1, within(1e-12));
    assertThat(results.resolve("coefficients.csv")).content().contains("mut_TP53,(intercept),");
    assertThat(results.resolve("model.json")).exists();
  }
}
