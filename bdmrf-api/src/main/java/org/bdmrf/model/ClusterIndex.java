package org.bdmrf.model;

import java.io.Serializable;
import java.util.Arrays;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;

/**
 * The cluster of each row in repeated measures. Clusters are independent; their rows are not.
 *
 * @param column the name of the column of cluster ids; empty if a cluster is a row and its copies
 * @param clusterOfRow each row's cluster index, from 0
 * @param hasBaselines whether a lagged fit removes each cluster's mean
 * @param lagIndex the order of the rows in time, if they have lags
 * @param multiplicities how often a resample drew each cluster; empty for one each
 */
public record ClusterIndex(
    String column,
    int[] clusterOfRow,
    boolean hasBaselines,
    LagIndex lagIndex,
    int[] multiplicities)
    implements Serializable {
  /** That of a table whose rows are independent. */
  public static final ClusterIndex NONE =
      new ClusterIndex("", new int[0], false, LagIndex.NONE, new int[0]);

  /** A row without an id is a cluster of its own. */
  public static ClusterIndex of(Column ids) {
    LabelColumn labels = ids.asLabels();
    int[] clusterOfRow = labels.codes().clone();
    int next = labels.levels().size();
    for (int row = 0; row < clusterOfRow.length; row++) {
      clusterOfRow[row] = labels.isMissing(row) ? next++ : clusterOfRow[row];
    }
    return new ClusterIndex(ids.name(), clusterOfRow, false, LagIndex.NONE, new int[0]);
  }

  /** Clusters of rows that are copies of one another. */
  public static ClusterIndex ofDuplicates(int[] clusterOfRow) {
    return new ClusterIndex("", clusterOfRow, false, LagIndex.NONE, new int[0]);
  }

  public ClusterIndex withBaselines() {
    return new ClusterIndex(column, clusterOfRow, true, lagIndex, multiplicities);
  }

  public ClusterIndex withLagIndex(LagIndex lagIndex) {
    return new ClusterIndex(column, clusterOfRow, hasBaselines, lagIndex, multiplicities);
  }

  public ClusterIndex withMultiplicities(int[] multiplicities) {
    return new ClusterIndex(column, clusterOfRow, hasBaselines, lagIndex, multiplicities);
  }

  public int getMultiplicity(int cluster) {
    return multiplicities.length == 0 ? 1 : Math.max(1, multiplicities[cluster]);
  }

  public boolean isOfDuplicates() {
    return isKnown() && column.isEmpty();
  }

  public boolean isKnown() {
    return clusterOfRow.length > 0;
  }

  /** The number of clusters that have a row. */
  public int countClusters() {
    return (int) Arrays.stream(clusterOfRow).distinct().count();
  }

  /** The clusters of some of the rows, in the given order. */
  public ClusterIndex select(int[] rows) {
    return isKnown()
        ? new ClusterIndex(
            column,
            Arrays.stream(rows).map(row -> clusterOfRow[row]).toArray(),
            hasBaselines,
            lagIndex.select(rows),
            multiplicities)
        : withLagIndex(lagIndex.select(rows));
  }
}
