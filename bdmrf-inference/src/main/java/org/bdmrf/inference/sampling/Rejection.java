package org.bdmrf.inference.sampling;

import java.io.Serializable;
import org.bdmrf.data.Message;

/** Why a sampling strategy does not apply to a set of variables. */
public record Rejection(Reason reason, Message message)
    implements SamplingStrategy.PlanningResult, PilotResult, Serializable {

  public enum Reason {
    NO_CLOSED_FORM,
    NO_REDUCED_MODEL,
    NO_COLLAPSED_MOVE,
    DEGENERATE_WEIGHTS,
    UNMIXED_CHAINS,
    OVERFLOW
  }

  static Rejection of(Reason reason, String format, Object... arguments) {
    return new Rejection(reason, Message.of(format, arguments));
  }

  static Rejection ofOverflow(String variable) {
    return of(
        Reason.OVERFLOW,
        "Draws of '%s' are too large for a double. Lower its intercept or its weights.",
        variable);
  }

  /** Whether chains ran and failed. Only such a rejection names a remedy. */
  boolean isPilotFailure() {
    return reason == Reason.UNMIXED_CHAINS || reason == Reason.OVERFLOW;
  }
}
