package org.bdmrf.io.table;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;

/** Recognizes a matrix of correlations, covariances or distances, or one triangle of it. */
final class SymmetricMatrix {
  /** A smaller table of cases may be symmetric by chance. */
  private static final int MIN_SIZE = 4;

  /** The two triangles may have been rounded separately. */
  private static final double RELATIVE_TOLERANCE = 1e-6;

  private SymmetricMatrix() {}

  /** Throws an {@link InputException} if the numeric columns form such a matrix. */
  static void reject(String source, List<Column> columns) {
    List<NumberColumn> numeric = new ArrayList<>();
    for (Column column : columns) {
      if (column instanceof NumberColumn numbers && !numbers.name().equals(Header.ROW_IDS)) {
        numeric.add(numbers);
      }
    }
    int size = numeric.isEmpty() ? 0 : numeric.getFirst().size();
    // Papers print means and standard deviations before the correlations.
    boolean isSquare = numeric.size() >= size && numeric.size() <= size + 3;
    if ((size >= MIN_SIZE
            && isSquare
            && isSymmetric(numeric.subList(numeric.size() - size, numeric.size())))
        || hasSameRowAndColumnNames(columns)) {
      throw new InputException(
          "%s is a matrix of correlations, covariances or distances: its rows and columns are the"
              + " same variables. Give the table that it was computed from, with a row for each case,"
              + " or pass %s if these rows are cases.",
          source, Setting.NO_TRANSPOSE);
    }
  }

  private static boolean isSymmetric(List<NumberColumn> columns) {
    int observedPairCount = 0;
    for (int row = 1; row < columns.size(); row++) {
      for (int column = 0; column < row; column++) {
        double lower = columns.get(column).getValue(row);
        double upper = columns.get(row).getValue(column);
        // A comparison with a missing cell is false.
        if (Math.abs(lower - upper) > RELATIVE_TOLERANCE * Math.abs(lower)) {
          return false;
        }
        observedPairCount += Double.isNaN(lower) && Double.isNaN(upper) ? 0 : 1;
      }
    }
    return 2L * observedPairCount == (long) columns.size() * (columns.size() - 1);
  }

  /** Also finds a matrix whose cells are text, such as 0.45** or a dash on the diagonal. */
  private static boolean hasSameRowAndColumnNames(List<Column> columns) {
    int size = columns.size() - 1;
    return size >= MIN_SIZE - 1
        && columns.getFirst() instanceof LabelColumn names
        && names.size() == size
        && IntStream.range(0, size)
            .allMatch(row -> names.formatCell(row).equals(columns.get(row + 1).name()));
  }
}
