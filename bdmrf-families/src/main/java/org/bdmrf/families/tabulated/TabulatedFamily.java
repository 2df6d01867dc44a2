package org.bdmrf.families.tabulated;

import org.bdmrf.family.Moments;
import org.bdmrf.family.ScalarFamily;
import org.jspecify.annotations.Nullable;

/** A family with a bounded statistic, which reads its log-partition and moments from a table. */
public abstract class TabulatedFamily implements ScalarFamily {
  /** Racing threads may each make one; its fields are final, and all give the same answers. */
  private transient @Nullable LogPartitionTable table;

  /** The exact sum at one eta. */
  protected abstract DirectSummation sum(double eta);

  /** An empty table of {@link #sum}, laid out for this family. */
  protected abstract LogPartitionTable createTable();

  @Override
  public final double logPartition(double eta) {
    return table().piece(eta).logPartitionAt(eta);
  }

  @Override
  public final double mean(double eta) {
    return table().piece(eta).meanAt(eta);
  }

  @Override
  public final double variance(double eta) {
    return table().piece(eta).varianceAt(eta);
  }

  @Override
  public double meanValue(double eta) {
    return sum(eta).meanValue();
  }

  @Override
  public final void evaluate(Moments batch) {
    LogPartitionTable pieces = table();
    double[] etas = batch.eta(0);
    double[] logPartition = batch.logPartition();
    double[] mean = batch.mean(0);
    double[] variance = batch.variance(0);
    for (int row = 0; row < etas.length; row++) {
      double eta = etas[row];
      PolynomialSegment piece = pieces.piece(eta);
      logPartition[row] = piece.logPartitionAt(eta);
      mean[row] = piece.meanAt(eta);
      variance[row] = piece.varianceAt(eta);
    }
  }

  private LogPartitionTable table() {
    LogPartitionTable known = table;
    if (known == null) {
      known = createTable();
      table = known;
    }
    return known;
  }
}
