package org.bdmrf.io.graph;

import java.util.Locale;

/** Why a pair is drawn as it is. */
public enum EdgeStatus {
  /** The selection kept the edge. */
  PRESENT,
  /** The edge's strength depends on the moderator, by a term that the selection kept. */
  MODERATED,
  /** The edge exists only in the rows where a hidden pointer selects it. */
  TRANSIENT,
  /** The edge was required, or a higher-order term brought it in. */
  UNTESTED,
  UNDECIDED,
  ABSENT;

  /** The name in tables. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
