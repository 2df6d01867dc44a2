package org.bdmrf.inference.replication;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.bdmrf.data.Diagnostic;

/** Counts the resamples that were degenerate, by cause. */
public final class Degeneracy {
  private static final int MAX_LISTED_CAUSES = 5;

  private final Map<String, Integer> countsByCause = new TreeMap<>();
  private int resampleCount;
  private int degenerateCount;
  private int failedCount;

  public void add(Replicate replicate) {
    resampleCount++;
    degenerateCount += replicate.defects().isEmpty() ? 0 : 1;
    failedCount += replicate.failed() ? 1 : 0;
    replicate.defects().forEach(cause -> countsByCause.merge(cause, 1, Integer::sum));
  }

  /** Those that lost a level or a variable, or could not be fitted. */
  public int getDegenerateCount() {
    return degenerateCount;
  }

  /** One diagnostic on resamples of the given name, or none if none was degenerate. */
  public List<Diagnostic> diagnose(String name) {
    if (degenerateCount == 0) {
      return List.of();
    }
    String listed =
        countsByCause.entrySet().stream()
            .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
            .limit(MAX_LISTED_CAUSES)
            .map(cause -> cause.getKey() + " in " + cause.getValue())
            .collect(Collectors.joining("; "));
    int unlistedCount = countsByCause.size() - MAX_LISTED_CAUSES;
    return List.of(
        Diagnostic.of(
            Diagnostic.Kind.DEGENERATE_RESAMPLES,
            "%d of %d %s were degenerate: %s%s.%s%s",
            degenerateCount,
            resampleCount,
            name,
            listed,
            unlistedCount > 0 ? "; and " + unlistedCount + " rarer causes" : "",
            failedCount > 0 ? " The " + failedCount + " that failed are left out." : "",
            failedCount < degenerateCount
                ? " A resample that lacks something is fitted with what it has."
                : ""));
  }
}
