package org.bdmrf.io.output;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.inference.checkpoint.Checkpoint;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointFolderTest {
  private static final String KEY = "a".repeat(64);
  private static final List<String> ENTRIES = List.of("first", "second", "third");

  @TempDir Path directory;

  /** Writes what is still missing, and returns what was there. */
  private List<String> run(String key) {
    List<String> found = new ArrayList<>();
    try (Checkpoint.Journal journal = new CheckpointFolder(directory, _ -> {}).open(key)) {
      int done = journal.replay(entry -> found.add(new String(entry, StandardCharsets.UTF_8)));
      ENTRIES.stream()
          .skip(done)
          .forEach(text -> journal.append(text.getBytes(StandardCharsets.UTF_8)));
    }
    return found;
  }

  @Test
  void aJournalThatIsDamagedAnywhereKeepsItsWholeEntriesAndRecovers() throws IOException {
    assertThat(run(KEY)).isEmpty();
    Path file = directory.toFile().listFiles()[0].toPath();
    byte[] whole = Files.readAllBytes(file);
    for (int offset = 0; offset < whole.length; offset++) {
      byte[] cut = Arrays.copyOf(whole, offset);
      byte[] flipped = whole.clone();
      flipped[offset] = (byte) ~whole[offset];
      for (byte[] damaged : List.of(cut, Arrays.copyOf(cut, 100), flipped)) {
        Files.write(file, damaged);
        assertThat(run(KEY)).isEqualTo(ENTRIES.subList(0, offset < 13 ? 0 : offset < 27 ? 1 : 2));
        assertThat(run(KEY)).isEqualTo(ENTRIES);
      }
    }
  }

  @Test
  void otherWorkNeitherReadsNorCorruptsAJournal() {
    run(KEY);

    assertThat(run("b".repeat(64))).isEmpty();
    assertThat(run(KEY)).isEqualTo(ENTRIES);
  }

  @Test
  void aFinishedRunDeletesOnlyItsOwnAndLongAbandonedJournals() throws IOException {
    run("b".repeat(64));
    Files.writeString(directory.resolve("notes"), "mine");
    for (File file : directory.toFile().listFiles()) {
      assertThat(file.setLastModified(0)).isTrue();
    }
    run("c".repeat(64));
    CheckpointFolder finished = new CheckpointFolder(directory, _ -> {});
    finished.open(KEY).close();
    finished.discard();
    assertThat(directory.toFile().list())
        .containsOnly("notes", ".bdmrf-checkpoint-" + "c".repeat(24));
  }
}
