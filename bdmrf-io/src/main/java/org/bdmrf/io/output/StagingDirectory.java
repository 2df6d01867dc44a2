package org.bdmrf.io.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/**
 * One run's hidden directory inside an output directory. It holds the staged files in "new", the
 * files that they replace in "old", a {@link Lease}, a marker while the run commits, and a journal
 * while its renames are incomplete.
 */
final class StagingDirectory {
  private static final String PREFIX = ".bdmrf-run-";
  private static final String PROCESS_PREFIX = PREFIX + generateId() + "-";

  /** Without locks: a commit only checksums and renames, so one this old was killed. */
  private static final Duration COMMIT_TIMEOUT = Duration.ofMinutes(2);

  /** Without locks: longer than any run takes to write its files. */
  private static final Duration STAGING_TIMEOUT = Duration.ofDays(30);

  private static final Duration MAX_BACKOFF = Duration.ofMillis(50);

  private final Path destination;
  private final Path root;
  private final Path newFiles;
  private final Path oldFiles;
  private final Path lease;
  private final Path commitMarker;
  private final Path journal;
  private final FileLocker locker;
  private final Set<String> stagedNames = new ConcurrentSkipListSet<>();
  private Closeable heldLease = () -> {};

  private StagingDirectory(Path root, FileLocker locker) {
    this.root = root;
    this.locker = locker;
    destination = OutputPaths.getParent(root);
    newFiles = root.resolve("new");
    oldFiles = root.resolve("old");
    lease = root.resolve("lease");
    commitMarker = root.resolve("committing");
    journal = root.resolve("journal");
  }

  static StagingDirectory create(Path destination, FileLocker locker) throws IOException {
    Files.createDirectories(destination);
    Path root = Files.createDirectory(destination.resolve(PROCESS_PREFIX + generateId()));
    StagingDirectory staging = new StagingDirectory(root, locker);
    try {
      staging.heldLease = Lease.acquire(staging.lease, locker);
      Files.createDirectory(staging.newFiles);
      Files.createDirectory(staging.oldFiles);
    } catch (IOException e) {
      staging.discard();
      throw e;
    }
    return staging;
  }

  /** Writes a file with the permissions of the one that it will replace. */
  Path stage(String name, Content content) throws IOException {
    Path file = newFiles.resolve(name);
    try (Writer out = Files.newBufferedWriter(file, StandardOpenOption.CREATE_NEW)) {
      PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
      if (view != null && Files.exists(destination.resolve(name))) {
        view.setPermissions(Files.getPosixFilePermissions(destination.resolve(name)));
      }
      content.writeTo(out);
    }
    stagedNames.add(name);
    return file;
  }

  /**
   * Rolls back abandoned runs and runs the operation, while no other run does. This needs no lock:
   * each run sets its marker before it looks for others, so two cannot both find none.
   */
  void runExclusively(FileOperation operation) throws IOException {
    while (true) {
      Files.createFile(commitMarker);
      try {
        Map<Boolean, List<StagingDirectory>> byAbandoned =
            listOthers().stream().collect(Collectors.partitioningBy(this::isAbandoned));
        if (byAbandoned.getOrDefault(false, List.of()).stream()
            .noneMatch(StagingDirectory::isCommitting)) {
          for (StagingDirectory abandoned : byAbandoned.getOrDefault(true, List.of())) {
            if (hasSameOwner(abandoned)) {
              abandoned.rollBack();
              abandoned.discard();
            }
          }
          operation.run();
          return;
        }
      } finally {
        commitMarker.toFile().delete();
      }
      LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(MAX_BACKOFF.toNanos()));
    }
  }

  /** Moves all old files out before any new one moves in, so two runs' files never mix. */
  void publish(Set<String> obsolete) throws IOException {
    if (stagedNames.size() <= 1 && obsolete.isEmpty()) {
      move(stagedNames, newFiles, destination);
      return;
    }
    Map<String, String> checksums = new TreeMap<>();
    Set<String> outgoing = new TreeSet<>(obsolete);
    for (String name : stagedNames) {
      checksums.put(name, OutputManifest.computeChecksum(newFiles.resolve(name)));
      outgoing.add(name);
    }
    outgoing.removeIf(name -> !Files.exists(destination.resolve(name), NOFOLLOW_LINKS));
    try {
      Files.writeString(journal, new OutputManifest(List.of(checksums)).format());
      move(outgoing, destination, oldFiles);
      move(stagedNames, newFiles, destination);
      Files.delete(journal);
    } finally {
      rollBack();
    }
  }

  /** Deletes this directory, unless a failed rollback left its journal for a later run. */
  void discard() {
    try {
      heldLease.close();
    } catch (IOException _) {
      // The lock ends with the process.
    }
    if (Files.exists(journal)) {
      return;
    }
    // What cannot be deleted now harms no result, and a later run retries.
    for (Path directory : List.of(newFiles, oldFiles, root)) {
      listNames(directory).forEach(name -> directory.resolve(name).toFile().delete());
    }
    root.toFile().delete();
  }

  /** Idempotent, since it can itself be interrupted. Files edited since the commit stay. */
  private void rollBack() throws IOException {
    if (!Files.exists(journal)) {
      return;
    }
    Set<String> published = OutputManifest.read(journal).findUnmodified(_ -> true, destination);
    listNames(newFiles).forEach(published::remove);
    move(published, destination, newFiles);
    List<String> replaced = new ArrayList<>(listNames(oldFiles));
    replaced.removeIf(name -> Files.exists(destination.resolve(name), NOFOLLOW_LINKS));
    move(replaced, oldFiles, destination);
    Files.delete(journal);
  }

  private List<StagingDirectory> listOthers() {
    String[] names = destination.toFile().list((_, name) -> name.startsWith(PREFIX));
    List<StagingDirectory> others = new ArrayList<>();
    // A directory can be writable and yet not listable.
    for (String name : names == null ? new String[0] : names) {
      Path other = destination.resolve(name);
      if (!other.equals(root) && Files.isDirectory(other, NOFOLLOW_LINKS)) {
        others.add(new StagingDirectory(other, locker));
      }
    }
    return others;
  }

  private boolean isCommitting() {
    return Files.exists(commitMarker);
  }

  private boolean isAbandoned(StagingDirectory other) {
    if (String.valueOf(other.root.getFileName()).startsWith(PROCESS_PREFIX)) {
      return false;
    }
    Duration timeout = other.isCommitting() ? COMMIT_TIMEOUT : STAGING_TIMEOUT;
    // Both times come from the file system's clock, which may differ from this host's.
    long age = commitMarker.toFile().lastModified() - other.root.toFile().lastModified();
    return Lease.isExpired(other.lease, locker, Math.abs(age) > timeout.toMillis());
  }

  /** Another user's journal is not to be trusted with this user's files. */
  private boolean hasSameOwner(StagingDirectory other) {
    try {
      return Files.getOwner(root).equals(Files.getOwner(other.root, NOFOLLOW_LINKS));
    } catch (IOException _) {
      return false;
    } catch (UnsupportedOperationException _) {
      return true; // The file system has no owners.
    }
  }

  private static void move(Collection<String> names, Path from, Path to) throws IOException {
    for (String name : names) {
      Files.move(from.resolve(name), to.resolve(name), ATOMIC_MOVE);
    }
  }

  private static List<String> listNames(Path directory) {
    String[] names = Files.isSymbolicLink(directory) ? null : directory.toFile().list();
    return names == null ? List.of() : List.of(names);
  }

  private static String generateId() {
    return Long.toHexString(ThreadLocalRandom.current().nextLong());
  }
}
