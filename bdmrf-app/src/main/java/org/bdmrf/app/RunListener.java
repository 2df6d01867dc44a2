package org.bdmrf.app;

import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Message;

/** Receives a call's summary lines and diagnostics as they arise. Its result also holds them. */
public interface RunListener {
  RunListener NONE = new RunListener() {};

  default void onSummary(Message line) {}

  default void onDiagnostic(Diagnostic diagnostic) {}
}
