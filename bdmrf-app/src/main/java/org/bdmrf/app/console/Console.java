package org.bdmrf.app.console;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.bdmrf.app.RunListener;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Message;
import org.bdmrf.io.output.Content;
import org.bdmrf.task.Progress;

/** A run's standard output and standard error. */
public class Console implements RunListener {
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean quiet;

  public Console(PrintWriter out, PrintWriter err, boolean quiet) {
    this.out = out;
    this.err = err;
    this.quiet = quiet;
  }

  /** Writes a result to standard output, quiet or not. */
  public void print(Content result) {
    try {
      result.writeTo(out);
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes a line of the summary to standard output, unless quiet. */
  @SuppressWarnings("AnnotateFormatMethod")
  public void printSummary(String format, Object... arguments) {
    if (!quiet) {
      out.println(OptionNames.render(Message.of(format, arguments)));
      out.flush();
    }
  }

  @Override
  public void onSummary(Message line) {
    printSummary("%s", line);
  }

  @Override
  public void onDiagnostic(Diagnostic diagnostic) {
    printNote(diagnostic.message());
  }

  /** Writes a note on the result to standard error, quiet or not. */
  public void printNote(Object text) {
    err.println(OptionNames.render(Message.of("Note: %s", text)));
    err.flush();
  }

  /** Shows long work on standard error. */
  public Progress createProgress() {
    // Java cannot tell whether standard error is a terminal, so the launcher says.
    return new DelayedProgress(err, Boolean.getBoolean("bdmrf.terminal"));
  }

  /** Rows of cells as lines whose columns align. */
  public static Content alignColumns(List<List<String>> rows) {
    int[] widths = new int[rows.stream().mapToInt(List::size).max().orElse(0)];
    for (List<String> row : rows) {
      for (int i = 0; i < row.size(); i++) {
        widths[i] = Math.max(widths[i], row.get(i).length());
      }
    }
    return out -> {
      for (List<String> row : rows) {
        StringBuilder line = new StringBuilder();
        for (int i = 0; i < row.size(); i++) {
          line.append(row.get(i)).append(" ".repeat(widths[i] - row.get(i).length() + 2));
        }
        out.append(line.toString().stripTrailing()).append(System.lineSeparator());
      }
    };
  }
}
