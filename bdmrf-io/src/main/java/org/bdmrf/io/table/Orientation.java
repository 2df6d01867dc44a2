package org.bdmrf.io.table;

/** Whether a file has its variables in columns or in rows. */
public enum Orientation {
  /** Variables are in columns; a file whose names say otherwise is rejected. */
  CHECKED,
  /** Variables are in columns, unless the file's names say otherwise. */
  DETECTED,
  VARIABLES_IN_COLUMNS,
  VARIABLES_IN_ROWS
}
