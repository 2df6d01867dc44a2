package org.bdmrf.inference.specification;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.inference.resampling.SamplingUnits;
import org.bdmrf.inference.specification.ColumnPlan.Request;

/** Decides what a table's repeating ids are for. One names the clusters, and none is a number. */
final class ClusterIds {
  /** Why the chosen id is not in the model. */
  static final String REASON = "cluster id";

  /** Fewer clusters leave a test three degrees of freedom at most, and are better adjusted for. */
  static final int MIN_CLUSTER_COUNT = 5;

  private ClusterIds() {}

  /**
   * The id of people, or else the one with the most values. Where that is nested in another, as
   * pupils are in schools, the outermost that has enough values to resample.
   */
  static Optional<Column> choose(List<Request> requests) {
    List<Column> ids =
        requests.stream()
            .filter(Request::isUnassigned)
            .map(Request::column)
            .filter(id -> RowIds.isRepeatingId(id) && countValues(id) >= MIN_CLUSTER_COUNT)
            .sorted(Comparator.comparingInt(ClusterIds::countValues).thenComparing(Column::name))
            .toList();
    return ids.reversed().stream()
        .max(Comparator.comparing(RowIds::isNamedAsPerson))
        .map(inner ->
            ids.stream()
                .filter(outer -> countValues(outer) >= SamplingUnits.MIN_CLUSTER_COUNT)
                .filter(outer -> isNested(inner.asLabels(), outer.asLabels()))
                .findFirst()
                .orElse(inner));
  }

  /** The request for a column, changed if that is a repeating id with no declared family. */
  static Request apply(Request request, boolean namesClusters) {
    Column column = request.column();
    boolean isOpen = request.role() == Role.VARIABLE && !request.familyNamed();
    if (namesClusters) {
      return request.exclude(REASON);
    }
    if (!isOpen || !request.transform().isEmpty() || !RowIds.isRepeatingId(column)) {
      return request;
    }
    int valueCount = countValues(column);
    if (!request.named()
        && (valueCount > RowIds.MAX_GROUP_COUNT || RowIds.identifiesIndividuals(column))) {
      return request.exclude("repeating id");
    }
    return valueCount > 2 ? request.withFamily("categorical") : request;
  }

  private static int countValues(Column ids) {
    return ids.asLabels().levels().size();
  }

  private static boolean isNested(LabelColumn inner, LabelColumn outer) {
    int[] firstRows = new int[inner.levels().size()];
    Arrays.fill(firstRows, -1);
    for (int row = 0; row < inner.size(); row++) {
      if (!inner.isMissing(row)) {
        int code = inner.codes()[row];
        firstRows[code] = firstRows[code] < 0 ? row : firstRows[code];
        if (outer.codes()[row] != outer.codes()[firstRows[code]]) {
          return false;
        }
      }
    }
    return true;
  }
}
