package org.bdmrf.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.spi.ToolProvider;

/** Code that the executors can only get by its being shipped. */
final class Jars {
  private static final Path EXAMPLE = Path.of("../examples/binomial-family").toAbsolutePath();

  /** A model with two variables of the plugin's family. */
  static final Path GENOTYPES = EXAMPLE.resolve("genotypes.json");

  private Jars() {}

  /** The example family, which is not on the tests' class path. */
  static Path buildBinomialPlugin(Path directory) throws IOException {
    Path classes = Files.createDirectories(directory.resolve("classes"));
    Path sources = EXAMPLE.resolve("src/main/java/org/example/binomial");
    run("javac", "-proc:none", "-d", classes, sources.resolve("BinomialProvider.java"));
    Path jar = directory.resolve("my family.jar");
    run("jar", "cf", jar, "-C", classes, ".", "-C", EXAMPLE.resolve("src/main/resources"), ".");
    return jar;
  }

  /** The tests, for the sake of their tasks. */
  static Path buildTestJar(Path directory) {
    Path jar = directory.resolve("tasks.jar");
    run("jar", "cf", jar, "-C", "target/test-classes", ".");
    return jar;
  }

  private static void run(String tool, Object... arguments) {
    String[] options = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, options))
        .isZero();
  }
}
