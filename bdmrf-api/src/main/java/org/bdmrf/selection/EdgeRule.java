package org.bdmrf.selection;

/** How the two regressions at the ends of an undirected edge decide on it. */
public enum EdgeRule {
  /** Both must select it. */
  AND,

  /** Either may. */
  OR
}
