package org.bdmrf.io.table;

import java.util.HashMap;
import java.util.Map;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.SourceText;
import org.bdmrf.data.Table;

/** Selects the original cells that mean the same in a CSV file that is read with no options. */
public final class PortableText {
  private PortableText() {}

  /**
   * The table, whose source text omits the cells that only its own file or reading options explain:
   * declared missing markers, decimal commas and grouped digits. Labels whose order only their
   * format declared are prefixed with their rank.
   */
  public static Table restrict(Table table) {
    Map<String, SourceText> texts = new HashMap<>();
    for (Column column : table.columns()) {
      if (column instanceof LabelColumn labels && labels.ordered() && labels.levels().size() > 2) {
        texts.put(
            column.name(),
            row ->
                labels.isMissing(row)
                    ? ""
                    : (labels.codes()[row] + 1) + " - " + labels.formatCell(row));
      }
      table
          .findSourceText(column.name())
          .ifPresent(text ->
              texts.put(
                  column.name(),
                  row -> isPortable(column, row, text.getCell(row)) ? text.getCell(row) : ""));
    }
    return new Table(table.source(), table.columns(), texts);
  }

  private static boolean isPortable(Column column, int row, String cell) {
    if (column.isMissing(row)) {
      return TableReader.isAlwaysMissing(cell);
    }
    return !(column instanceof NumberColumn numbers)
        || (LabelColumn.isNumber(cell) && Double.parseDouble(cell) == numbers.getValue(row));
  }
}
