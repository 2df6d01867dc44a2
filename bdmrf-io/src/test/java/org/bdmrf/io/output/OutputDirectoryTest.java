package org.bdmrf.io.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputDirectoryTest {
  @TempDir Path directory;

  private static Map<String, Content> createFiles(String text, String... names) {
    Map<String, Content> files = new LinkedHashMap<>();
    for (String name : names) {
      files.put(name, out -> out.write(text));
    }
    return files;
  }

  private void write(String text, String... names) {
    OutputDirectory.at(directory, List.of()).write(createFiles(text, names));
  }

  private Map<String, String> readVisibleFiles() throws IOException {
    Map<String, String> contents = new TreeMap<>();
    for (String name : directory.toFile().list((_, file) -> !file.startsWith("."))) {
      contents.put(name, Files.readString(directory.resolve(name)));
    }
    return contents;
  }

  @Test
  void replacesAllOfAnEarlierRunButNothingElse() throws IOException {
    write("first", "a", "stale", "edited");
    write("another job", "b");
    Files.writeString(directory.resolve("edited"), "mine");
    Files.writeString(directory.resolve("notes"), "mine");
    write("second", "a");
    assertThat(readVisibleFiles())
        .isEqualTo(Map.of("a", "second", "b", "another job", "edited", "mine", "notes", "mine"));
  }

  @Test
  @DisabledOnOs(WINDOWS)
  void writesIntoALinkToADirectory() throws IOException {
    Path real = Files.createDirectory(directory.resolve("real"));
    Path link = Files.createSymbolicLink(directory.resolve("link"), real);
    OutputDirectory.at(link, List.of()).write(createFiles("linked", "a"));
    assertThat(real.resolve("a")).hasContent("linked");
  }

  @Test
  void refusesToOverwriteAUsersFileOrAnEditedResult() throws IOException {
    Files.writeString(directory.resolve("b"), "mine");
    assertThatThrownBy(() -> OutputDirectory.at(directory, List.of()).expecting(List.of("b")))
        .isInstanceOf(InputException.class);
    write("first", "a");
    assertThatThrownBy(() -> write("second", "a", "b")).isInstanceOf(InputException.class);
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", "first", "b", "mine"));
    Files.writeString(directory.resolve("a"), "First");
    assertThatThrownBy(() -> write("second", "a")).hasMessageContaining("Move it");
  }

  @Test
  void neverLosesAnInput() throws IOException {
    write("first", "a", "b");
    OutputDirectory reading = OutputDirectory.at(directory, List.of(directory.resolve("b")));
    assertThatThrownBy(() -> reading.write(createFiles("second", "b")))
        .hasMessageContaining("an input");
    reading.write(createFiles("second", "a"));
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", "second", "b", "first"));
  }

  @Test
  void aFailedWriteChangesNothing() throws IOException {
    write("first", "a", "b");
    Map<String, Content> files = createFiles("second", "a");
    files.put(
        "b",
        _ -> {
          throw new IOException("File too large");
        });
    assertThatThrownBy(() -> OutputDirectory.at(directory, List.of()).write(files))
        .hasMessageContaining("File too large");
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", "first", "b", "first"));
  }

  /** Leaves the state of a run that was killed after some of its renames. */
  private Path simulateKilledCommit(int renames, boolean heldLock) throws IOException {
    write("first", "a", "b");
    Path run = Files.createDirectory(directory.resolve(".bdmrf-run-killed"));
    Path oldFiles = Files.createDirectory(run.resolve("old"));
    Path newFiles = Files.createDirectory(run.resolve("new"));
    String checksum =
        OutputManifest.computeChecksum(Files.writeString(newFiles.resolve("a"), "second"));
    Files.writeString(newFiles.resolve("b"), "second");
    Files.writeString(run.resolve("journal"), "a/" + checksum + "/b/" + checksum);
    Files.write(run.resolve("lease"), new byte[heldLock ? 1 : 0]);
    Files.createFile(run.resolve("committing"));
    for (int step = 0; step < renames; step++) {
      String name = step % 2 == 0 ? "a" : "b";
      Files.move(
          (step < 2 ? directory : newFiles).resolve(name),
          (step < 2 ? oldFiles : directory).resolve(name));
    }

    return run;
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3, 4})
  void rollsBackARunThatWasKilledAfterSomeRenames(int renames) throws IOException {
    Path run = simulateKilledCommit(renames, true);
    OutputDirectory.at(directory, List.of()).expecting(List.of("a", "b"));
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", "first", "b", "first"));
    assertThat(run).doesNotExist();
  }

  private OutputDirectory openWithoutLocks() {
    return new OutputDirectory(
        directory,
        List.of(),
        _ -> {
          throw new IOException("No locks available");
        });
  }

  @Test
  void withoutLocksWaitsForACommitUntilItTimesOut() throws Exception {
    Path run = simulateKilledCommit(3, false);
    Thread next = Thread.ofPlatform().start(() -> openWithoutLocks().expecting(List.of("a", "b")));
    assertThat(next.join(Duration.ofMillis(200))).isFalse();
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", "second"));
    assertThat(run.toFile().setLastModified(Instant.now().minusSeconds(600).toEpochMilli()))
        .isTrue();
    next.join();
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", "first", "b", "first"));
  }

  @Test
  void withoutLocksConcurrentRunsAllSucceedAndNeverMix() throws Exception {
    try (ExecutorService pool = Executors.newFixedThreadPool(6)) {
      List<Future<?>> runs = new ArrayList<>();
      for (int i = 0; i < 30; i++) {
        String text = "run" + i;
        runs.add(pool.submit(() -> openWithoutLocks().write(createFiles(text, "a", "b", text))));
      }
      for (Future<?> run : runs) {
        run.get();
      }
    }
    String last = Files.readString(directory.resolve("a"));
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", last, "b", last, last, last));
    assertThat(directory).isDirectoryNotContaining(Files::isDirectory);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRunKilledWhileItWritesChangesNothingAndBlocksNobody(boolean forcibly) throws Exception {
    write("first", "a", "b");
    StalledRun.kill(StalledRun.start("directory", directory), forcibly);
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", "first", "b", "first"));
    write("third", "a");
    assertThat(directory).isDirectoryNotContaining(Files::isDirectory);
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", "third"));
  }

  @Test
  @DisabledOnOs(WINDOWS)
  void aTruncatedManifestLeavesAnotherRunIntact() throws Exception {
    write("another job", IntStream.range(0, 200).mapToObj(i -> "part" + i).toArray(String[]::new));
    Map<String, String> before = readVisibleFiles();
    Process limited =
        StalledRun.start("directory", directory, "sh", "-c", "ulimit -f 1; exec \"$@\"", "sh");
    assertThat(StalledRun.finish(limited)).isNotZero();
    assertThat(readVisibleFiles()).isEqualTo(before);
  }

  @Test
  void ofTwoConcurrentRunsTheLastToCommitReplacesTheOtherWhole() throws Exception {
    Process other = StalledRun.start("directory", directory);
    write("ours", "a", "c");
    openWithoutLocks().write(createFiles("ours", "a", "c"));
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", "ours", "c", "ours"));
    assertThat(StalledRun.finish(other)).isZero();
    assertThat(readVisibleFiles()).isEqualTo(Map.of("a", "stalled", "b", "stalled"));
  }

  @Test
  void aFailureOnOneThreadLeavesNoFile(@TempDir Path target) {
    Map<String, Content> files = new TreeMap<>();
    files.put(
        "a.txt",
        _ -> {
          throw new IOException("disk full");
        });
    IntStream.range(0, 20).forEach(i -> files.put("b" + i + ".txt", out -> out.write("text")));
    assertThatThrownBy(() ->
            OutputDirectory.at(target, List.of()).write(files, new LocalEngine(4, Progress.NONE)))
        .hasMessageContaining("disk full");
    assertThat(target).isEmptyDirectory();
  }
}
