package org.bdmrf.io.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.bdmrf.data.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputFileTest {
  @TempDir Path directory;

  @Test
  void aFailedWriteLeavesTheEarlierFileAndNothingElse() throws IOException {
    Path file = Files.writeString(directory.resolve("rows.csv"), "earlier");
    Content failing =
        out -> {
          out.append("half").flush();
          throw new IOException("No space left on device");
        };
    assertThatThrownBy(() -> OutputFile.at(file, List.of()).write(failing))
        .hasMessageContainingAll("rows.csv", "No space left");
    assertThat(file).hasContent("earlier");
    assertThat(directory.toFile().list()).containsExactly("rows.csv");
  }

  @Test
  void refusesItsInputUnderAnyNameAndADirectory() throws IOException {
    Path input = Files.writeString(directory.resolve("data.csv"), "x");
    assertThatThrownBy(() -> OutputFile.at(directory.resolve("./data.csv"), List.of(input)))
        .isInstanceOf(InputException.class)
        .hasMessageContaining("is an input");
    assertThatThrownBy(() -> OutputFile.at(directory, List.of()))
        .hasMessageContaining("is a directory");
    assertThatThrownBy(() -> OutputFile.at(input.resolve("a/b.csv"), List.of()))
        .hasMessageContaining("data.csv is not a directory");
  }

  @Test
  @DisabledOnOs(WINDOWS)
  void writesThroughALinkAndKeepsAPrivateFilePrivate() throws IOException {
    Path file = Files.writeString(directory.resolve("rows.csv"), "earlier");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Path link = Files.createSymbolicLink(directory.resolve("link.csv"), file);
    OutputFile.at(link, List.of()).write(out -> out.write("größer"));
    assertThat(link).isSymbolicLink();
    assertThat(Files.readString(file)).isEqualTo("größer");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
  }

  @Test
  void aCompanionThatFailsLeavesTheEarlierPair() throws IOException {
    OutputFile first =
        OutputFile.at(Files.writeString(directory.resolve("a"), "earlier"), List.of());
    OutputFile second = first.companion(Files.writeString(directory.resolve("b"), "earlier"));
    Content failing =
        _ -> {
          throw new IOException("File too large");
        };
    assertThatThrownBy(() -> first.write(out -> out.write("later"), second, failing))
        .hasMessageContaining("b (File too large)");
    assertBoth("earlier");
    assertThat(directory.toFile().list()).hasSize(2);
    assertThatThrownBy(() -> first.companion(directory.resolve("./a")))
        .hasMessageContaining("both name");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aKilledRunChangesNothingAndTheNextCleansUp(boolean forcibly) throws Exception {
    Files.writeString(directory.resolve("a"), "earlier");
    Files.writeString(directory.resolve("b"), "earlier");
    Files.writeString(directory.resolve(".bdmrf-run-notes"), "mine");
    StalledRun.kill(StalledRun.start("files", directory), forcibly);
    assertBoth("earlier");
    OutputFile.at(directory.resolve("c"), List.of()).write(out -> out.write("later"));
    assertThat(directory.toFile().list()).containsOnly("a", "b", "c", ".bdmrf-run-notes");
  }

  @Test
  void aRunLeavesTheStagedFilesOfALiveOneAlone() throws Exception {
    Process other = StalledRun.start("files", directory);
    OutputFile.at(directory.resolve("b"), List.of()).write(out -> out.write("ours"));
    assertThat(directory.resolve("b")).hasContent("ours");
    assertThat(StalledRun.finish(other)).isZero();
    assertBoth("stalled");
    assertThat(directory.toFile().list()).hasSize(2);
  }

  @Test
  void aPairWaitsUntilAnotherRunHasReplacedBothItsFiles() throws Exception {
    Process other = StalledRun.start("files", directory);
    try (OutputTransaction transaction = new OutputTransaction(directory, FileLocker.SYSTEM)) {
      transaction.commit(() -> {
        Files.writeString(directory.resolve("a"), "ours");
        other.getOutputStream().close();
        assertThat(other.onExit()).failsWithin(Duration.ofMillis(200));
        Files.writeString(directory.resolve("b"), "ours");
        return Set.of();
      });
    }
    assertThat(other.waitFor()).isZero();
    assertBoth("stalled");
    assertThat(directory.toFile().list()).hasSize(2);
  }

  @Test
  void refusesAReadOnlyFile() throws IOException {
    Path file = Files.writeString(directory.resolve("a"), "mine");
    assumeTrue(
        file.toFile().setReadOnly() && !Files.isWritable(file), "This user may write anything.");
    assertThatThrownBy(() -> OutputFile.at(file, List.of())).hasMessageContaining("read-only");
  }

  private void assertBoth(String text) {
    assertThat(directory.resolve("a")).hasContent(text);
    assertThat(directory.resolve("b")).hasContent(text);
  }
}
