package org.bdmrf.inference.result;

import java.io.Serializable;
import java.util.List;
import java.util.Locale;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.selection.SelectionSummary;

/**
 * The evidence for the possible edges.
 *
 * @param rows by ascending p-value, after any required edges
 * @param possibleCount the number of possible edges, which exceeds that of the rows in wide tables
 */
public record PairTable(List<PairEvidence> rows, long possibleCount, PairSettings settings)
    implements Serializable {
  public PairTable {
    rows = List.copyOf(rows);
  }

  public long count(PairEvidence.Status verdict) {
    return rows.stream().filter(row -> row.verdict() == verdict).count();
  }

  private long countRequired() {
    return rows.stream()
        .filter(row -> row.verdict() == PairEvidence.Status.PRESENT && Double.isNaN(row.pValue()))
        .count();
  }

  /** A selection's summary, corrected for the edges that were required and so not selected. */
  public SelectionSummary discloseRequired(SelectionSummary selection) {
    long count = countRequired();
    if (count == 0) {
      return selection;
    }
    if (count == possibleCount) {
      return SelectionSummary.of(
              "No edges were selected: every possible edge was required, and estimated without a penalty or a test.")
          .withEvidence(selection.evidence());
    }
    return new SelectionSummary(
        selection.brief(),
        selection.description()
            + String.format(
                Locale.ROOT,
                " Exempt from that were the required edges (%,d), which were not tested.",
                count),
        selection.references(),
        selection.evidence(),
        selection.curves());
  }

  /** One sentence with the number of pairs of each verdict. */
  public String summarize() {
    long requiredCount = countRequired();
    String scope =
        rows.size() < possibleCount
            ? String.format(
                Locale.ROOT,
                "the %,d pairs with most evidence among %,d",
                rows.size(),
                possibleCount)
            : String.format(Locale.ROOT, "%,d pair%s", rows.size(), rows.size() == 1 ? "" : "s");
    return String.format(
        Locale.ROOT,
        "Of %s: %,d present%s, %,d absent (strength below %s), %,d undecided.",
        scope,
        count(PairEvidence.Status.PRESENT),
        requiredCount == 0
            ? ""
            : String.format(Locale.ROOT, " (%,d required, and so not tested)", requiredCount),
        count(PairEvidence.Status.ABSENT),
        NumberColumn.format(settings.negligibleStrength()),
        count(PairEvidence.Status.UNDECIDED));
  }
}
