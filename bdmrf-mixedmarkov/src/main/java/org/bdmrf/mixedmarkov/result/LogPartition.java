package org.bdmrf.mixedmarkov.result;

import java.util.List;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;

/**
 * The natural log of the total weight of the configurations that agree with the evidence.
 *
 * @param standardError 0 where the value is exact, and NaN where it is unknown
 * @param upperBound holds with certainty; infinite if none is known
 */
public record LogPartition(double value, double standardError, double upperBound) {
  /** That of about 30 effective runs. With fewer, the standard error understates the error. */
  private static final double MAX_RELIABLE_ERROR = 0.18;

  /** An estimate without a bound. */
  public LogPartition(double value, double standardError) {
    this(value, standardError, Double.POSITIVE_INFINITY);
  }

  public static LogPartition ofExact(double value) {
    return new LogPartition(value, 0, value);
  }

  public boolean isExact() {
    return standardError == 0 && value == upperBound;
  }

  /** What limits an approximate answer; empty for an exact one. */
  public List<Diagnostic> diagnostics() {
    Message bound =
        Double.isFinite(upperBound)
            ? Message.of(" The true value is at most %.6f.", upperBound)
            : Message.of("");
    return isExact()
        ? List.of()
        : List.of(
            Diagnostic.of(Diagnostic.Kind.SAMPLING_LIMITATION, "%s%s", describeError(), bound));
  }

  private Message describeError() {
    if (Double.isNaN(standardError)) {
      return Message.of(
          "The log partition comes from belief propagation, which has no error estimate.");
    }
    return standardError <= MAX_RELIABLE_ERROR
        ? Message.of("The log partition is sampled, with a standard error of %.2g.", standardError)
        : Message.of(
            "The log partition rests on a few runs, so it may be too low by far more than its"
                + " standard error of %.2g. A higher %s may help.",
            standardError, Setting.TIME_LIMIT);
  }

  /** Adds a bound, and lowers the value to it if need be. */
  public LogPartition withUpperBound(double bound) {
    return new LogPartition(Math.min(value, bound), standardError, bound);
  }
}
