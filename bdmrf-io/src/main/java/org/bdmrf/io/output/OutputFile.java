package org.bdmrf.io.output;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;

/** A UTF-8 file that appears whole or not at all. */
public final class OutputFile {
  private static final List<String> DESCRIPTORS =
      List.of("/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd");

  private final Path file;
  private final List<Path> inputs;

  private OutputFile(Path file, List<Path> inputs) {
    this.file = file;
    this.inputs = List.copyOf(inputs);
  }

  /**
   * Checks the path and creates nothing, so call it before the computation.
   *
   * @param inputs the files that the run reads, which it must not overwrite
   */
  public static OutputFile at(Path file, List<Path> inputs) {
    if (file.toString().equals("-")) {
      throw new InputException(
          "'-' is no output file. Name one, or /dev/stdout with %s.", Setting.QUIET);
    }
    OutputFile output = new OutputFile(file, inputs);
    OutputPaths.runUnchecked(file, output::check);
    return output;
  }

  /** A second file of the same run, checked like the first. */
  public OutputFile companion(Path other) {
    OutputFile companion = at(other, inputs);
    OutputPaths.runUnchecked(
        file,
        () -> {
          if (!isStream()
              && !companion.isStream()
              && resolveTarget().equals(companion.resolveTarget())) {
            throw new InputException("Two outputs both name %s; choose two files.", file);
          }
        });
    return companion;
  }

  /** Whether this is a pipe, a device or an open descriptor, which is appended to. */
  public boolean isStream() {
    for (String descriptor : DESCRIPTORS) {
      if (file.startsWith(descriptor)) {
        return true;
      }
    }
    return Files.exists(file) && !Files.isRegularFile(file);
  }

  public void write(Content content) {
    writeAll(List.of(Map.entry(this, content)));
  }

  /** Writes this file and its companion in one transaction, so both are always from one run. */
  public void write(Content content, OutputFile companion, Content companionContent) {
    writeAll(List.of(Map.entry(this, content), Map.entry(companion, companionContent)));
  }

  /** Writes files that are {@linkplain #companion companions} in one transaction. */
  public static void writeAll(List<Map.Entry<OutputFile, Content>> requested) {
    requested.forEach(
        output -> MemoryFiles.notifyListener(output.getKey().file, output.getValue()));
    List<Map.Entry<OutputFile, Content>> outputs =
        requested.stream().filter(output -> !MemoryFiles.contains(output.getKey().file)).toList();
    Optional<OutputFile> first =
        outputs.stream().map(Map.Entry::getKey).filter(output -> !output.isStream()).findFirst();
    if (first.isEmpty()) {
      outputs.forEach(output -> output.getKey().append(output.getValue()));
      return;
    }
    OutputPaths.runUnchecked(
        first.get().file,
        () -> {
          Path directory = OutputPaths.getParent(first.get().resolveTarget());
          try (OutputTransaction transaction =
              new OutputTransaction(directory, FileLocker.SYSTEM)) {
            outputs.forEach(output -> output.getKey().stage(output.getValue(), transaction));
            transaction.commit(Set::of);
          }
        });
  }

  private void stage(Content content, OutputTransaction transaction) {
    if (isStream()) {
      append(content);
    } else {
      OutputPaths.runUnchecked(file, () -> transaction.stage(resolveTarget(), content));
    }
  }

  private void append(Content content) {
    OutputPaths.runUnchecked(
        file,
        () -> {
          try (Writer out = Files.newBufferedWriter(file, StandardOpenOption.APPEND)) {
            content.writeTo(out);
          }
        });
  }

  private void check() throws IOException {
    if (Files.isDirectory(file)) {
      throw new InputException(
          "%s is a directory. Give %s the name of a file.", file, Setting.OUTPUT);
    }
    OutputPaths.requireNotInput(file, inputs);
    if (isStream()) {
      return;
    }
    OutputPaths.requireWritableDirectory(OutputPaths.getParent(resolveTarget()));
    if (Files.exists(file) && !Files.isWritable(file)) {
      throw new InputException(
          "%s is read-only. Choose another file with %s.", file, Setting.OUTPUT);
    }
  }

  /** The absolute path with symbolic links resolved. */
  private Path resolveTarget() throws IOException {
    return resolveLinks(file.toAbsolutePath());
  }

  private static Path resolveLinks(Path path) throws IOException {
    return Files.exists(path) || path.getParent() == null
        ? path.toRealPath()
        : resolveLinks(path.getParent()).resolve(String.valueOf(path.getFileName()));
  }
}
