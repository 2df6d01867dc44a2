package org.bdmrf.io.output;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/**
 * The one protocol for output, which appears whole or not at all.
 *
 * <ol>
 *   <li>Stage each file in a hidden {@link StagingDirectory} beside its target.
 *   <li>Wait until no other run is committing there, and roll back any run that was killed.
 *   <li>Publish the files by renaming them. A shutdown signal waits for this step.
 * </ol>
 */
final class OutputTransaction implements AutoCloseable {
  /** Runs while no other run is committing. It may stage more files. */
  @FunctionalInterface
  interface Precondition {
    /** Returns the names of the files that the commit removes from the first directory. */
    Set<String> check() throws IOException;
  }

  private final FileLocker locker;
  private final StagingDirectory primary;
  private final Map<Path, StagingDirectory> stagingByDirectory = new LinkedHashMap<>();
  private final Thread shutdownHook = new Thread(this::discardStaging);
  private boolean discarded;

  /** Creates {@code directory}, in which concurrent commits then exclude each other. */
  OutputTransaction(Path directory, FileLocker locker) throws IOException {
    this.locker = locker;
    primary = openStaging(directory);
    try {
      Runtime.getRuntime().addShutdownHook(shutdownHook);
    } catch (IllegalStateException shuttingDown) {
      discardStaging();
      throw new IOException("the run was stopped", shuttingDown);
    }
    try {
      // A killed run's staged files may fill the disk, so remove them before writing.
      primary.runExclusively(() -> {});
    } catch (IOException e) {
      close();
      throw e;
    }
  }

  /** Writes the content that will become {@code target}, and returns the staged file. */
  Path stage(Path target, Content content) throws IOException {
    return openStaging(OutputPaths.getParent(target))
        .stage(String.valueOf(target.getFileName()), content);
  }

  void commit(Precondition precondition) throws IOException {
    for (StagingDirectory staging : stagingByDirectory.values()) {
      if (!staging.equals(primary)) {
        // One directory at a time, since nested waits could deadlock.
        staging.runExclusively(() -> {});
      }
    }
    primary.runExclusively(() -> publish(precondition.check()));
  }

  @Override
  public void close() {
    discardStaging();
    try {
      Runtime.getRuntime().removeShutdownHook(shutdownHook);
    } catch (IllegalStateException _) {
      // The JVM is shutting down, and the hook has nothing left to do.
    }
  }

  private synchronized StagingDirectory openStaging(Path directory) throws IOException {
    requireOpen();
    StagingDirectory staging = stagingByDirectory.get(directory);
    if (staging == null) {
      staging = StagingDirectory.create(directory, locker);
      stagingByDirectory.put(directory, staging);
    }
    return staging;
  }

  private synchronized void publish(Set<String> obsolete) throws IOException {
    requireOpen();
    for (StagingDirectory staging : stagingByDirectory.values()) {
      staging.publish(staging.equals(primary) ? obsolete : Set.of());
    }
  }

  private synchronized void discardStaging() {
    discarded = true;
    stagingByDirectory.values().forEach(StagingDirectory::discard);
  }

  private void requireOpen() throws IOException {
    if (discarded) {
      throw new IOException("the run was stopped");
    }
  }
}
