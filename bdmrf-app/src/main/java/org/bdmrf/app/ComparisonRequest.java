package org.bdmrf.app;

import java.util.Optional;
import org.bdmrf.data.Table;
import org.bdmrf.inference.comparison.GroupComparison;
import org.bdmrf.inference.comparison.Groups;
import org.bdmrf.inference.specification.TableSpec;

/**
 * Which groups of rows to compare.
 *
 * @param groupColumn each row's group; it is excluded from the networks
 * @param subjectColumn each row's subject, where the same subjects are in every group
 */
public record ComparisonRequest(
    String groupColumn, Optional<String> subjectColumn, int permutations) {
  public static ComparisonRequest by(String groupColumn) {
    return new ComparisonRequest(
        groupColumn, Optional.empty(), GroupComparison.DEFAULT_PERMUTATIONS);
  }

  public ComparisonRequest pairedBy(String subjectColumn) {
    return new ComparisonRequest(groupColumn, Optional.of(subjectColumn), permutations);
  }

  public ComparisonRequest withPermutations(int permutations) {
    return new ComparisonRequest(groupColumn, subjectColumn, permutations);
  }

  TableSpec reserveColumns(TableSpec spec) {
    TableSpec reserved = spec.reserve(groupColumn, "groups to compare");
    return subjectColumn.map(name -> reserved.reserve(name, "subjects")).orElse(reserved);
  }

  Groups readGroups(Table table) {
    Groups groups = Groups.by(table.column(groupColumn));
    return subjectColumn.map(name -> groups.pairedBy(table.column(name))).orElse(groups);
  }
}
