package org.bdmrf.app;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Message;

/** What a call computed, with its summary and diagnostics. */
public sealed class Result<T> permits FitResult, TableResult {
  private final Supplier<T> value;
  private final List<Message> summary;
  private final List<Diagnostic> diagnostics;
  private final Consumer<Path> writer;

  Result(Supplier<T> value, RunLog log, Consumer<Path> writer) {
    this.value = value;
    this.summary = log.summary();
    this.diagnostics = log.diagnostics();
    this.writer = writer;
  }

  public T value() {
    return value.get();
  }

  /** The lines that the command line prints to standard output. */
  public List<Message> summary() {
    return summary;
  }

  /** The findings that the command line prints as notes. */
  public List<Diagnostic> diagnostics() {
    return diagnostics;
  }

  /**
   * Writes what the matching command writes, atomically.
   *
   * @param destination a file if the result is one table, and otherwise a directory
   */
  public void writeTo(Path destination) {
    writer.accept(destination);
  }
}
