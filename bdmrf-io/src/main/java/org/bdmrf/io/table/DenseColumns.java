package org.bdmrf.io.table;

import java.util.List;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;

/** Converts sparse columns to dense ones, whose rows a fit accesses at random. */
final class DenseColumns {
  private DenseColumns() {}

  static List<Column> expand(String source, List<Column> columns) {
    long cellCount = columns.stream().filter(DenseColumns::isSparse).mapToLong(Column::size).sum();
    long heap = Runtime.getRuntime().maxMemory();
    if (cellCount > heap / 3 * 2 / Double.BYTES) {
      throw new InputException(
          "%s has %,d cells, which exceed Java's %,d MB of memory as a dense table. Select its"
              + " variables with prepare, or allow more memory, as in JAVA_OPTS=-Xmx16g.",
          source, cellCount, heap >> 20);
    }
    return columns.stream()
        .map(column ->
            column instanceof NumberColumn numbers && numbers.isSparse()
                ? new NumberColumn(numbers.name(), numbers.values())
                : column)
        .toList();
  }

  private static boolean isSparse(Column column) {
    return column instanceof NumberColumn numbers && numbers.isSparse();
  }
}
