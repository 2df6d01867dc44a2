package org.bdmrf.io.output;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListMap;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/**
 * A directory whose files change together or not at all. A run replaces all files of the earlier
 * runs that it shares a file name with, and never touches one that no run wrote or that was edited.
 */
public final class OutputDirectory {
  private final Path directory;
  private final List<Path> inputs;
  private final FileLocker locker;
  private final Path manifest;

  OutputDirectory(Path directory, List<Path> inputs, FileLocker locker) {
    this.directory = directory;
    this.inputs = List.copyOf(inputs);
    this.locker = locker;
    manifest = directory.resolve(".bdmrf-outputs");
  }

  /**
   * Checks the path and creates nothing, so call it before the computation.
   *
   * @param inputs the files that the run reads, which it must neither overwrite nor remove
   */
  public static OutputDirectory at(Path directory, List<Path> inputs) {
    OutputPaths.requireWritableDirectory(directory);
    return new OutputDirectory(
        directory.toString().isEmpty() ? Path.of(".") : directory, inputs, FileLocker.SYSTEM);
  }

  /** Fails now, and not after the computation, if writing these names would lose a file. */
  public OutputDirectory expecting(Collection<String> names) {
    if (Files.isDirectory(directory)) {
      OutputPaths.runUnchecked(
          directory,
          () -> {
            try (OutputTransaction transaction = new OutputTransaction(directory, locker)) {
              transaction.commit(() -> {
                findObsolete(names);
                return Set.of();
              });
            }
          });
    }
    return this;
  }

  /** Writes the files, by name. */
  public void write(Map<String, Content> files) {
    write(files, Engine.sequential());
  }

  /** The same on the engine's local threads, for contents that share no mutable state. */
  public void write(Map<String, Content> files, Engine engine) {
    files.forEach((name, content) -> MemoryFiles.notifyListener(directory.resolve(name), content));
    if (MemoryFiles.contains(directory)) {
      return;
    }
    OutputPaths.runUnchecked(
        directory,
        () -> {
          try (OutputTransaction transaction = new OutputTransaction(directory, locker)) {
            Map<String, String> checksums = stageAll(files, transaction, engine);
            transaction.commit(() -> {
              String updated = OutputManifest.read(manifest).withRun(checksums).format();
              transaction.stage(manifest, out -> out.write(updated));
              return findObsolete(files.keySet());
            });
          }
        });
  }

  /** Returns the checksums by name. A failure is thrown only once no thread is writing. */
  private Map<String, String> stageAll(
      Map<String, Content> files, OutputTransaction transaction, Engine engine) throws IOException {
    Map<String, String> checksums = new ConcurrentSkipListMap<>();
    List<Task<OutputTransaction, Optional<Exception>>> tasks = new ArrayList<>();
    files.forEach((name, content) ->
        tasks.add(shared -> {
          try {
            checksums.put(
                name,
                OutputManifest.computeChecksum(shared.stage(directory.resolve(name), content)));
            return Optional.empty();
          } catch (IOException | RuntimeException e) {
            return Optional.of(e);
          }
        }));
    for (Optional<Exception> failure :
        engine.localWithoutProgress().map("Writing", transaction, tasks)) {
      if (failure.orElse(null) instanceof IOException e) {
        throw e;
      }
      if (failure.orElse(null) instanceof RuntimeException e) {
        throw e;
      }
    }
    return checksums;
  }

  /** The earlier outputs that a run with these names replaces. Fails if it would lose a file. */
  private Set<String> findObsolete(Collection<String> names) throws IOException {
    Set<String> obsolete = new TreeSet<>();
    for (String name : OutputManifest.read(manifest).findUnmodified(names::contains, directory)) {
      if (!OutputPaths.isAmong(directory.resolve(name), inputs)) {
        obsolete.add(name);
      }
    }
    for (String name : names) {
      Path file = directory.resolve(name);
      OutputPaths.requireNotInput(file, inputs);
      if (!obsolete.contains(name) && Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
        throw new InputException(
            "%s would be overwritten, but it is not an unedited result of an earlier run. Move it,"
                + " or choose another directory with %s.",
            file, Setting.OUTPUT);
      }
    }
    return obsolete;
  }
}
