package org.bdmrf.io.table;

import java.util.Collections;
import java.util.List;

/** A record's trimmed cells, and the number of the line or sheet row where it starts. */
record Line(long number, List<String> cells) {
  int countNonEmptyCells() {
    return cells.size() - Collections.frequency(cells, "");
  }

  /** The cell at an index, which is empty past the end of a short record. */
  String getCell(int index) {
    return index < cells.size() ? cells.get(index) : "";
  }

  boolean startsWithHash() {
    return cells.getFirst().startsWith("#");
  }
}
