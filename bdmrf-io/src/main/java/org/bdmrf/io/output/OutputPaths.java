package org.bdmrf.io.output;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;

/** Checks of output paths, and the message for a failed write. */
final class OutputPaths {
  private OutputPaths() {}

  /** Rejects a directory that can neither be written to nor created. */
  static void requireWritableDirectory(Path directory) {
    if (MemoryFiles.contains(directory)) {
      return;
    }
    Path existing = directory.toAbsolutePath();
    while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new InputException(
          "%s is not %s. Choose another path with %s.",
          existing, Files.isDirectory(existing) ? "writable" : "a directory", Setting.OUTPUT);
    }
  }

  static boolean isAmong(Path file, List<Path> others) throws IOException {
    for (Path other : others) {
      if (Files.isRegularFile(file) && Files.exists(other) && Files.isSameFile(file, other)) {
        return true;
      }
    }
    return false;
  }

  static void requireNotInput(Path file, List<Path> inputs) throws IOException {
    if (isAmong(file, inputs)) {
      throw new InputException(
          "%s is an input of this run and would be overwritten. Choose another path with %s.",
          file, Setting.OUTPUT);
    }
  }

  /** The parent of a path that is absolute or was resolved against a directory. */
  static Path getParent(Path path) {
    return Objects.requireNonNull(path.getParent());
  }

  /** Runs an operation, and names {@code path} in the exception if it fails. */
  static void runUnchecked(Path path, FileOperation operation) {
    try {
      operation.run();
    } catch (IOException e) {
      throw wrapFailure(path, e);
    }
  }

  static UncheckedIOException wrapFailure(Path path, IOException cause) {
    String reason =
        cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
    return new UncheckedIOException(
        "Could not write " + path + " (" + reason + "). Earlier results are unchanged.", cause);
  }
}
