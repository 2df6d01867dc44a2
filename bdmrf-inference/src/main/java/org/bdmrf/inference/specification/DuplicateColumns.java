package org.bdmrf.inference.specification;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.inference.specification.ColumnClassifier.Classification;

/**
 * Finds variables with the very same values, in a table of any width. Identical binary columns are
 * kept, since two events that always come together are a finding.
 */
final class DuplicateColumns {
  /** With fewer cells than this off their most frequent value, two columns may well coincide. */
  private static final int MIN_NON_MODAL_CELLS = 10;

  private record ValueKey(double[] values) {
    @Override
    public boolean equals(Object other) {
      return other instanceof ValueKey that && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(values);
    }
  }

  private DuplicateColumns() {}

  /** The reason to leave out each variable that repeats an earlier one. */
  static Map<String, String> findAmong(List<Classification> classifications) {
    Map<ValueKey, String> originals = new HashMap<>();
    Map<String, String> copies = new HashMap<>();
    for (Classification classification : classifications) {
      ColumnDecision decision = classification.decision();
      if (decision.role() == Role.VARIABLE) {

        String original =
            originals.putIfAbsent(new ValueKey(classification.values()), decision.name());
        if (original != null && isInformative(classification.values())) {
          copies.put(decision.name(), "a copy of '" + original + "'");
        }
      }
    }
    return copies;
  }

  private static boolean isInformative(double[] values) {
    double[] counts = FrequencyTable.of(values).counts();
    return counts.length > 2
        && Arrays.stream(counts).sum() - Arrays.stream(counts).max().orElse(0)
            >= MIN_NON_MODAL_CELLS;
  }
}
