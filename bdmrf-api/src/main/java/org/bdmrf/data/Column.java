package org.bdmrf.data;

/** One named column. Columns share their arrays with their creators; never modify them. */
public sealed interface Column permits NumberColumn, LabelColumn {
  String name();

  int size();

  boolean isMissing(int row);

  /** The cell as a user would write it; empty where it is missing. */
  String formatCell(int row);

  /** The same cells as labels. Numbers become levels in ascending order. */
  LabelColumn asLabels();

  /** A column of the given rows, in the given order. Row -1 stands for a missing cell. */
  Column selectRows(int[] rows);

  Column withName(String name);
}
