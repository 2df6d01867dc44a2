package org.bdmrf.inference.preparation;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.Table;

/**
 * Joined tables.
 *
 * @param table the row ids, and then each table's other columns
 * @param recipe what prepares other samples in the same way
 * @param droppedIds the ids that were dropped from each table, by its source
 * @param summary sentences on what was done, for the user
 */
public record PreparedTable(
    Table table, Recipe recipe, Map<String, List<String>> droppedIds, List<String> summary) {
  public PreparedTable {
    droppedIds = Collections.unmodifiableMap(new LinkedHashMap<>(droppedIds));
    summary = List.copyOf(summary);
  }
}
