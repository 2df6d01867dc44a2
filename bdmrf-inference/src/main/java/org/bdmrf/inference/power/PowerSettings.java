package org.bdmrf.inference.power;

import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.settings.FitSettings;

/**
 * The studies to simulate.
 *
 * @param rowCounts the sample sizes, in the order in which they are reported
 * @param replicates the number of tables of each size
 * @param fitSettings how each table is analyzed; its seed also draws the tables
 */
public record PowerSettings(List<Integer> rowCounts, int replicates, FitSettings fitSettings) {
  public static final int DEFAULT_REPLICATES = 100;

  private static final int MIN_ROW_COUNT = 10;
  private static final int MAX_ROW_COUNT = 1_000_000;
  private static final int MAX_REPLICATES = 100_000;

  public PowerSettings {
    rowCounts = List.copyOf(rowCounts);
    if (rowCounts.isEmpty()
        || rowCounts.stream().anyMatch(count -> count < MIN_ROW_COUNT || count > MAX_ROW_COUNT)) {
      throw new InputException(
          "%s must list sizes from %d to %d, not %s.",
          Setting.ROWS, MIN_ROW_COUNT, MAX_ROW_COUNT, rowCounts.toString());
    }
    if (replicates < 2 || replicates > MAX_REPLICATES) {
      throw new InputException(
          "%s must be from 2 to %d, not %d.", Setting.REPLICATES, MAX_REPLICATES, replicates);
    }
  }

  /** Under the default fit. */
  public PowerSettings(List<Integer> rowCounts, int replicates) {
    this(rowCounts, replicates, FitSettings.DEFAULT);
  }
}
