package org.bdmrf.app;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Message;

/** Collects one call's summary and diagnostics, and forwards each to a listener. */
final class RunLog {
  private final RunListener listener;
  private final List<Message> summary = new ArrayList<>();
  private final List<Diagnostic> diagnostics = new ArrayList<>();

  RunLog(RunListener listener) {
    this.listener = listener;
  }

  @SuppressWarnings("AnnotateFormatMethod")
  void addLine(String format, Object... arguments) {
    summary.add(Message.of(format, arguments));
    listener.onSummary(summary.getLast());
  }

  void addLines(List<?> lines) {
    lines.forEach(line -> addLine("%s", line));
  }

  void addDiagnostic(Diagnostic diagnostic) {
    diagnostics.add(diagnostic);
    listener.onDiagnostic(diagnostic);
  }

  List<Message> summary() {
    return List.copyOf(summary);
  }

  List<Diagnostic> diagnostics() {
    return List.copyOf(diagnostics);
  }
}
