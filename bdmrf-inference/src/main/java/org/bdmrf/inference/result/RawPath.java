package org.bdmrf.inference.result;

import java.util.List;
import org.bdmrf.data.Diagnostic;

/**
 * The solutions of Yang's equation 32 along a sequence of penalties.
 *
 * @param coefficients the non-zero standardized coefficients at the step that was asked for
 */
public record RawPath(
    List<Step> steps, List<Coefficient> coefficients, List<Diagnostic> diagnostics) {
  /**
   * A summary of the solutions at one penalty.
   *
   * @param step counted from 1
   * @param objective the mean over nodes of deviance / 2n + penalty
   */
  public record Step(int step, double lambda, int edges, double objective) {}

  /** A node's coefficient for a predictor, or for "(intercept)". A level reads as name=level. */
  public record Coefficient(String node, String term, double value) {}
}
