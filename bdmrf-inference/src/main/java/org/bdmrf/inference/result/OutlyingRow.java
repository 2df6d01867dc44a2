package org.bdmrf.inference.result;

import java.io.Serializable;
import java.util.List;
import java.util.StringJoiner;

/**
 * A row that a fit down-weighted.
 *
 * @param index in the dataset, from 0
 * @param weight the factor by which its weight was multiplied
 */
public record OutlyingRow(int index, double weight, Reason reason) implements Serializable {
  /** The test that the row failed. */
  public enum Reason {
    /** It gives one answer to nearly all items of a rating scale. */
    STRAIGHT_LINING,
    /** It lies far from the other rows, and in no subgroup. */
    DISTANCE
  }

  /** A sentence on how many rows were down-weighted, and why. The list must not be empty. */
  public static String describe(List<OutlyingRow> rows) {
    long straightCount = rows.stream().filter(row -> row.reason == Reason.STRAIGHT_LINING).count();
    StringJoiner reasons = new StringJoiner(", and ");
    if (straightCount > 0) {
      reasons.add(straightCount + " for giving one answer to nearly all rating items");
    }
    if (straightCount < rows.size()) {
      reasons.add(
          (rows.size() - straightCount) + " for a robust distance far beyond the other rows'");
    }
    return "Outlying rows were down-weighted to " + rows.getFirst().weight + ": " + reasons + ".";
  }
}
