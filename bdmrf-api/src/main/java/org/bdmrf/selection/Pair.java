package org.bdmrf.selection;

import java.io.Serializable;

/** Two variables by index. A parent always has the lower one. */
public record Pair(int earlier, int later) implements Comparable<Pair>, Serializable {
  public static Pair of(int a, int b) {
    return new Pair(Math.min(a, b), Math.max(a, b));
  }

  @Override
  public int compareTo(Pair other) {
    return earlier != other.earlier
        ? Integer.compare(earlier, other.earlier)
        : Integer.compare(later, other.later);
  }
}
