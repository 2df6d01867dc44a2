package org.bdmrf.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the example plugins' jars from the unzipped package, as their users would. */
class PackagedPluginsIT {
  private static final String BINOMIAL = target("binomial-family");
  private static final String SCREENING = target("interaction-screening");

  private static final String EXTENSIONS = target("extensions");

  @TempDir static Path directory;
  private static Path launcher;

  @BeforeAll
  static void unzipThePackage() throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(Path.of(System.getProperty("bdmrf.zip")));
        Stream<Path> entries = Files.walk(zip.getPath(""))) {
      for (Path entry : entries.filter(Files::isRegularFile).toList()) {
        Path file = directory.resolve(entry.toString());
        Files.createDirectories(file.getParent());
        Files.copy(entry, file);
        launcher = entry.endsWith("bin/bdmrf") ? file : launcher;
      }
    }
  }

  @Test
  void aFamilyPluginWorksInEveryCommand() throws Exception {
    String model = Path.of("binomial-family/genotypes.json").toAbsolutePath().toString();
    run(BINOMIAL, "check", model);
    run(BINOMIAL, "simulate", model, "--rows", "4000", "--out", "genotypes.csv");
    run(
        BINOMIAL,
        "fit",
        "genotypes.csv",
        "--block",
        "genes=snp*",
        "--block",
        "traits=height",
        "--family",
        "snp*=binomial",
        "--out",
        "genotypes");
    run(BINOMIAL, "check", "genotypes/model.json");
    run(BINOMIAL, "predict", "genotypes/model.json", "genotypes.csv", "--out", "predicted.csv");

    Map<String, Double> weights = weights("genotypes");
    assertThat(weights).containsOnlyKeys("snp1 snp2", "snp2 height");
    assertThat(weights.get("snp1 snp2")).isCloseTo(0.8, within(0.15));
    assertThat(weights.get("snp2 height")).isCloseTo(0.5, within(0.1));
    assertThat(directory.resolve("genotypes/report.html")).content(UTF_8).contains("binomial");
    assertThat(Files.readAllLines(directory.resolve("predicted.csv"))).hasSize(4001);
  }

  @Test
  void anEstimatorPluginIsChosenByName() throws Exception {
    String model = Path.of("interaction-screening/spins.json").toAbsolutePath().toString();
    run(SCREENING, "simulate", model, "--rows", "2000", "--out", "spins.csv");
    run(SCREENING, "fit", "spins.csv", "--estimator", "screening", "--out", "spins");

    assertThat(weights("spins")).containsOnlyKeys("a b", "b c", "c d");
    assertThat(directory.resolve("spins/model.json"))
        .content(UTF_8)
        .contains("node-wise screening");

    run(
        SCREENING,
        "bootstrap",
        "spins.csv",
        "--estimator",
        "screening",
        "--replicates",
        "20",
        "--out",
        "resampled");
    List<String> edges = Files.readAllLines(directory.resolve("resampled/edges.csv"));
    int inclusion = List.of(edges.get(0).split(",", -1)).indexOf("inclusion");
    assertThat(edges.stream().skip(1).map(line -> line.split(",", -1)[inclusion]))
        .containsExactly("1", "1", "1");
  }

  @Test
  void aSelectorAndAFormatWorkInFitAndBootstrap() throws Exception {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>();
    for (int row = 0; row < 1000; row++) {
      double a = random.nextGaussian();
      lines.add("a:" + a + "\tb:" + (a + random.nextGaussian()) + "\tc:" + random.nextGaussian());
    }
    Files.write(directory.resolve("table.ltsv"), lines);
    String selector = "majority-vote:penalty=0.2";
    run(EXTENSIONS, "fit", "table.ltsv", "--select", selector, "--out", "voted");
    run(
        EXTENSIONS,
        "bootstrap",
        "table.ltsv",
        "--select",
        selector,
        "--replicates",
        "20",
        "--out",
        "revoted");

    assertThat(weights("voted")).containsOnlyKeys("a b");
    assertThat(weights("voted").get("a b")).isCloseTo(1, within(0.2));
    assertThat(directory.resolve("voted/report.html"))
        .content(UTF_8)
        .contains("majority vote of 16 half-samples");
    List<String> edges = Files.readAllLines(directory.resolve("revoted/edges.csv"));
    int inclusion = List.of(edges.get(0).split(",", -1)).indexOf("inclusion");
    assertThat(edges.get(1).split(",", -1)[inclusion]).isEqualTo("1");
  }

  private static String target(String example) {
    return Path.of("target/projects", example, "target").toAbsolutePath().toString();
  }

  private static void run(String plugins, String... arguments) throws Exception {
    List<String> command = new ArrayList<>(List.of("bash", launcher.toString()));
    command.addAll(List.of(arguments));
    command.addAll(List.of("--plugins", plugins));
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(directory.toFile()).redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);

    assertThat(process.waitFor()).as(output).isZero();
  }

  /** Each edge's weight, by the names of its two ends. */
  private static Map<String, Double> weights(String results) throws IOException {
    return Files.readAllLines(directory.resolve(results).resolve("edges.csv")).stream()
        .skip(1)
        .map(line -> line.split(",", -1))
        .collect(Collectors.toMap(row -> row[0] + " " + row[1], row -> Double.valueOf(row[3])));
  }
}
