package org.bdmrf.inference.time;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.selection.SelectionCurve;

/**
 * Networks along time.
 *
 * @param axis what the times are: a column's name, or "row"
 * @param bandwidth as a fraction of the whole time
 * @param curves the held-out deviance by bandwidth, unless the bandwidth was given
 */
public record TimeVaryingFit(
    String axis, List<LocalFit> points, double bandwidth, List<SelectionCurve> curves) {

  /**
   * The network at one time.
   *
   * @param time in the table's own terms
   * @param scaledTime the same on a scale from 0 to 1
   * @param sampleSize the effective sample size of its weighted rows
   */
  public record LocalFit(String time, double scaledTime, double sampleSize, Fit fit)
      implements Serializable {}

  public TimeVaryingFit {
    points = List.copyOf(points);
    curves = List.copyOf(curves);
  }

  /** The method, as a sentence for a paper. */
  public String description() {
    return String.format(
        Locale.ROOT,
        "Networks were fitted at %d times, weighting rows by a Gaussian kernel with a bandwidth of"
            + " %s of the whole time%s.",
        points.size(),
        NumberColumn.format(bandwidth),
        curves.isEmpty() ? "" : ", chosen by the pseudo-likelihood of held-out rows");
  }
}
