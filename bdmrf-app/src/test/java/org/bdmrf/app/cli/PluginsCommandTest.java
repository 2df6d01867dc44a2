package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.bdmrf.app.TestJars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PluginsCommandTest {
  @TempDir Path directory;

  private String listPluginsExpectingError() {
    return CommandRun.assertInputError("plugins", "--plugins", directory);
  }

  @Test
  void listsAPluginWithItsJarAndRejectsASecondVersion() throws IOException {
    Path jar = TestJars.buildPlainJar(directory.resolve("zipf-1.jar"), "lab", "zipf", "");
    Files.copy(jar, directory.resolve("zipf-1-sources.jar"));
    assertThat(CommandRun.assertSuccess("plugins", "--plugins", directory, "--plugins", jar).out())
        .containsPattern("family +zipf +zipf-1.jar");
    Files.copy(jar, directory.resolve("zipf-2.jar"));
    assertThat(listPluginsExpectingError()).contains("zipf-1.jar", "zipf-2.jar");
  }

  @Test
  void acceptsAJarThatHoldsOnlyAnEngine() throws IOException {
    Path jar = TestJars.buildEngineJar(directory.resolve("grid.jar"), "grid");
    Path table = directory.resolve("table.csv");

    assertThat(CommandRun.assertSuccess("plugins", "--plugins", jar).out())
        .containsPattern("engine +grid +grid.jar");
    CommandRun.assertSuccess(
        "example", "--rows", 5, "--plugins", jar, "--engine", "grid", "--out", table);
    assertThat(Files.readAllLines(table)).hasSize(6);
  }

  @Test
  void namesBothJarsOfADuplicateName() throws IOException {
    TestJars.buildPlainJar(directory.resolve("one.jar"), "one", "zipf", "");
    TestJars.buildPlainJar(directory.resolve("two.jar"), "two", "zipf", "");
    assertThat(listPluginsExpectingError()).contains("one.jar", "two.jar", "'zipf'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "public Provider() { throw new IllegalStateException(\"no licence\"); }",
        "static { if (true) throw new IllegalStateException(\"no licence\"); }"
      })
  void namesTheJarOfAPluginThatCannotStart(String body) throws IOException {
    TestJars.buildPlainJar(directory.resolve("failing.jar"), "lab", "zipf", body);
    assertThat(listPluginsExpectingError()).contains("failing.jar", "no licence");
  }

  @Test
  void rejectsADirectoryWithoutPluginsAndACorruptJar() throws IOException {
    assertThat(listPluginsExpectingError()).contains("no jar in " + directory);
    Files.writeString(directory.resolve("truncated.jar"), "PK");
    assertThat(listPluginsExpectingError()).contains("truncated.jar");
  }
}
