package org.bdmrf.inference.specification;

import java.util.List;
import java.util.Locale;

/**
 * One setting that the user gave for some columns.
 *
 * @param value the block, family or group that they are given, or why they are left out
 * @param patterns names or globs of the columns; for {@link Topic#PARENTS}, the parent blocks
 */
record ColumnDirective(Kind kind, String value, List<String> patterns) {
  enum Kind {
    BLOCK,
    PARENTS,
    FAMILY,
    TRANSFORM,
    GROUP,
    COVARIATES,
    OFFSET,
    WEIGHTS,
    FREQUENCIES,
    SURVIVAL,
    EXCLUDE,
    PERSON,
    INDEPENDENT_ROWS;

    String toLabel() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  @Override
  public String toString() {
    String columns = (value.isEmpty() ? "" : value + "=") + String.join(",", patterns);
    return (kind.toLabel() + " " + columns).strip();
  }
}
