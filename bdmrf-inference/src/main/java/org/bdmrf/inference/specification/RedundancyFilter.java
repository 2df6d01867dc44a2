package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.specification.ColumnClassifier.Classification;

/** Excludes variables that others determine, unless the user asked for them. */
record RedundancyFilter(List<ColumnClassifier> classifiers, List<Classification> classifications) {
  void excludeColumns() {
    excludeColumns(findDerivedColumns());
    excludeColumns(DuplicateColumns.findAmong(classifications));
  }

  private Map<String, String> findDerivedColumns() {
    List<NumberColumn> variables = new ArrayList<>();
    Set<String> optional = new HashSet<>();
    for (int i = 0; i < classifiers.size(); i++) {
      if (classifications.get(i).decision().role() == Role.VARIABLE
          && !(classifiers.get(i).column() instanceof LabelColumn labels && !labels.ordered())) {
        // A score sums the ranks of worded ratings.
        Column column = classifiers.get(i).column();
        NumberColumn numbers =
            column instanceof NumberColumn recorded
                ? recorded
                : new NumberColumn(column.name(), classifications.get(i).values());
        variables.add(numbers);
        if (classifiers.get(i).isOptional()) {
          optional.add(numbers.name());
        }
      }
    }
    return DerivedColumns.findAmong(variables, optional);
  }

  private void excludeColumns(Map<String, String> reasons) {
    for (int i = 0; i < classifiers.size(); i++) {
      String reason = reasons.get(classifiers.get(i).column().name());
      if (reason != null && classifiers.get(i).isOptional()) {
        classifications.set(i, classifiers.get(i).exclude(reason));
      }
    }
  }
}
