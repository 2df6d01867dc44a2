package org.bdmrf.inference.network;

import java.util.Locale;

/**
 * A kind of centrality. Sums run over edges' strengths. Paths have the lengths 1 / |strength|, and
 * follow a directed edge only from parent to child.
 */
public enum Measure {
  /** The sum of the sizes of a node's edges. */
  STRENGTH(false),
  /** The signed sum. An edge without a sign counts as positive. */
  EXPECTED_INFLUENCE(false),
  /** (Fraction of the other nodes that it reaches)² / (sum of the distances to those). */
  CLOSENESS(false),
  /** The shortest paths that pass through a node; each direction of a pair counts half. */
  BETWEENNESS(false),
  /** Strength over the edges that leave the node's group. */
  BRIDGE_STRENGTH(false),
  /** Expected influence over the edges that leave the node's group. */
  BRIDGE_EXPECTED_INFLUENCE(false),
  /** (Fraction of the other groups' nodes that it reaches) / (mean distance to those). */
  BRIDGE_CLOSENESS(false),
  /** Betweenness over the paths whose ends lie in different groups. */
  BRIDGE_BETWEENNESS(false),
  /** Strength over the edges from parents. */
  IN_STRENGTH(true),
  /** Strength over the edges to children. */
  OUT_STRENGTH(true),
  /** Expected influence over the edges from parents. */
  IN_EXPECTED_INFLUENCE(true),
  /** Expected influence over the edges to children. */
  OUT_EXPECTED_INFLUENCE(true),
  /** Closeness along the paths that end at the node. */
  IN_CLOSENESS(true);

  private final boolean directional;

  Measure(boolean directional) {
    this.directional = directional;
  }

  /** Whether the measure says something new only where edges can be directed. */
  public boolean isDirectional() {
    return directional;
  }

  /** The name in tables. */
  public String column() {
    return name().toLowerCase(Locale.ROOT);
  }
}
