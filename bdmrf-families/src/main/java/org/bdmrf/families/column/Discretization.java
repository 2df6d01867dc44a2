package org.bdmrf.families.column;

import java.math.RoundingMode;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Support;
import org.bdmrf.numerics.StandardNormal;

/** Reduces a column to a few grades. */
public final class Discretization {
  private static final int MAX_GRADES = 32;

  /** Leaves room for the most frequent value, its two neighbors, and the bands that they cut. */
  private static final int BANDS = MAX_GRADES - 5;

  /** Of the distance from the mode. Rounding then changes the standard deviation by at most 5%. */
  private static final double STEP_FRACTION = 0.1;

  private Discretization() {}

  /**
   * The column's own values if they are few, and otherwise the means of bands that are equally wide
   * on the normal scale. Such bands hold few cells in the tails, which keeps the spread. A grade of
   * few cases is rounded under {@link DisclosureControl}.
   */
  public static Support.Grades grades(ColumnProfile column) {
    FrequencyTable frequencies = column.getFrequencies();
    if (frequencies.values().length == 0) {
      return new Support.Grades(new double[1]);
    }
    double[] means = computeGroupMeans(frequencies, column.countCases());
    double[] counts = counts(new Support.Grades(means), frequencies);
    return new Support.Grades(
        IntStream.range(0, means.length)
            .filter(grade -> counts[grade] > 0)
            .mapToDouble(grade -> means[grade])
            .toArray());
  }

  /** How many cells are nearest to each grade. */
  public static double[] counts(Support.Grades grades, FrequencyTable frequencies) {
    double[] counts = new double[grades.values().length];
    for (int i = 0; i < frequencies.values().length; i++) {
      counts[grades.nearest(frequencies.values()[i])] += frequencies.counts()[i];
    }
    return counts;
  }

  /**
   * The most frequent value's neighbors stand alone too, so that no other number is nearest to it.
   */
  private static double[] computeGroupMeans(FrequencyTable frequencies, double[] caseCounts) {
    ColumnDistribution shape = new ColumnDistribution(frequencies);
    boolean whole = shape.isWhole();
    int[] bands =
        caseCounts.length <= MAX_GRADES
            ? IntStream.range(0, caseCounts.length).toArray()
            : bands(frequencies, shape);
    double[] means = new double[MAX_GRADES];
    int groups = 0;
    int first = 0;
    for (int end = 1; end <= bands.length; end++) {
      boolean bordersCommonest = end >= shape.mode() - 1 && end <= shape.mode() + 2;
      if (end == bands.length || bordersCommonest || bands[end] != bands[first]) {
        double[] values = Arrays.copyOfRange(frequencies.values(), first, end);
        double[] counts = Arrays.copyOfRange(frequencies.counts(), first, end);
        double mean = new ColumnDistribution(new FrequencyTable(values, counts)).mean();
        means[groups++] =
            DisclosureControl.coarsen(
                whole ? Math.rint(mean) : mean,
                Arrays.stream(caseCounts, first, end).sum(),
                Math.abs(STEP_FRACTION * mean - STEP_FRACTION * frequencies.values()[shape.mode()]),
                RoundingMode.HALF_EVEN);
        first = end;
      }
    }
    return Arrays.stream(means, 0, groups).sorted().distinct().toArray();
  }

  /**
   * Each value's band, on a normal scale from which the most frequent value's stretch is cut out.
   */
  private static int[] bands(FrequencyTable frequencies, ColumnDistribution shape) {
    double[] cumulative =
        NormalScoring.computeCumulativeFractions(frequencies.counts(), shape.size());
    double[] positions = new double[frequencies.values().length];
    double previous = 0;
    for (int i = 0; i < positions.length; i++) {
      double z = StandardNormal.quantile((cumulative[i] + cumulative[i + 1]) / 2);
      if (i > 0) {
        boolean cut = i == shape.mode() || i == shape.mode() + 1;
        positions[i] = positions[i - 1] + (cut ? 0 : z - previous);
      }
      previous = z;
    }
    int[] bands = new int[positions.length];
    for (int i = 0; i < bands.length; i++) {
      bands[i] =
          Math.min(BANDS - 1, (int) (BANDS * positions[i] / positions[positions.length - 1]));
    }
    return bands;
  }
}
