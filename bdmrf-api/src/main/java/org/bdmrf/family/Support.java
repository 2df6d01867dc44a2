package org.bdmrf.family;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.bdmrf.data.FrequencyTable;
import org.bdmrf.data.NumberColumn;

/** The values that a family can take. */
public sealed interface Support extends Serializable {
  Support COUNTS = new Counts(Double.POSITIVE_INFINITY);
  Support REALS = new Interval(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, false);

  boolean contains(double value);

  /** Words that complete "the value must be ...". */
  String describe();

  /** The whole numbers from 0 to a maximum, which may be infinite. */
  record Counts(double maximum) implements Support {
    @Override
    public boolean contains(double value) {
      return value >= 0 && value <= maximum && value == Math.rint(value) && Double.isFinite(value);
    }

    @Override
    public String describe() {
      return Double.isInfinite(maximum)
          ? "a whole number, 0 or more"
          : "a whole number from 0 to " + NumberColumn.format(maximum);
    }
  }

  /** The real numbers between two ends, which may be infinite. Closed includes finite ends. */
  record Interval(double low, double high, boolean closed) implements Support {
    @Override
    public boolean contains(double value) {
      return Double.isFinite(value)
          && (closed ? value >= low && value <= high : value > low && value < high);
    }

    @Override
    public String describe() {
      List<String> limits = new ArrayList<>();
      if (Double.isFinite(low)) {
        limits.add((closed ? "at least " : "above ") + NumberColumn.format(low));
      }
      if (Double.isFinite(high)) {
        limits.add((closed ? "at most " : "below ") + NumberColumn.format(high));
      }
      return limits.isEmpty() ? "a finite number" : String.join(" and ", limits);
    }
  }

  /** A few ascending numbers. Any other finite number counts as the nearest of them. */
  record Grades(double[] values) implements Support {
    /** The index of the grade nearest to a number; of two equally near, the lower. */
    public int nearest(double value) {
      int found = FrequencyTable.search(values, value);
      if (found >= 0) {
        return found;
      }
      int above = Math.min(-found - 1, values.length - 1);
      return above > 0 && value - values[above - 1] <= values[above] - value ? above - 1 : above;
    }

    @Override
    public boolean contains(double value) {
      return Double.isFinite(value);
    }

    @Override
    public String describe() {
      return "a finite number";
    }
  }
}
