package org.bdmrf.inference.power;

import java.util.List;
import org.bdmrf.data.Diagnostic;

/**
 * How well studies of several sizes recover a network.
 *
 * @param sizes in the order that was asked for
 * @param trueEdgeCount the number of edges of the simulated network
 */
public record PowerCurve(List<Size> sizes, int trueEdgeCount, List<Diagnostic> diagnostics) {
  /**
   * Means over the tables of one size. Each standard error is that of the simulation alone.
   *
   * @param sensitivity the fraction of the true edges that are reported
   * @param falseDiscoveryRate the fraction of the reported edges that are false; 0 where none is
   *     reported
   * @param edgeCount the number of reported edges
   */
  public record Size(
      int rowCount,
      double sensitivity,
      double sensitivityError,
      double falseDiscoveryRate,
      double falseDiscoveryRateError,
      double edgeCount) {}

  public PowerCurve {
    sizes = List.copyOf(sizes);
    diagnostics = List.copyOf(diagnostics);
  }
}
