package org.bdmrf.inference.result;

import java.io.Serializable;
import org.bdmrf.selection.SelectionSummary;

/**
 * A linked pair. A directed edge runs from parent to child.
 *
 * @param weight the coefficient of T(from) T(to) in the log density; for an edge with a many-level
 *     end, the size of its coefficient block
 * @param strength free of units, between -1 and 1; between Gaussians, the partial correlation. A
 *     fit shrinks it by empirical Bayes, and so it is not a function of the weight
 * @param signed whether the sign means something, which it does not at a many-level end
 * @param evidence the number that {@link SelectionSummary#evidence} names, or NaN
 * @param curved whether the link is not linear; the numbers are then those of its {@link
 *     CurvedLink}
 */
public record Edge(
    String from,
    String to,
    boolean directed,
    double weight,
    double strength,
    boolean signed,
    double evidence,
    boolean curved)
    implements Serializable {
  public Edge withStrength(double strength) {
    return new Edge(from, to, directed, weight, strength, signed, evidence, curved);
  }

  /** A linear edge. */
  public Edge(
      String from,
      String to,
      boolean directed,
      double weight,
      double strength,
      boolean signed,
      double evidence) {
    this(from, to, directed, weight, strength, signed, evidence, false);
  }

  /** The partial correlation ρ of two Gaussians whose leverage, ρ / (1 - ρ²), is the one given. */
  public static double strengthAt(double leverage) {
    return 2 * leverage / (1 + Math.sqrt(1 + 4 * leverage * leverage));
  }
}
