package org.bdmrf.inference.assembly;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.SignCone;
import org.bdmrf.selection.Pair;

/**
 * An edge's coefficients in the joint log density, on the design's scale.
 *
 * @param weights for each column of the earlier variable, one for each column of the later
 */
record Coupling(Pair pair, double[][] weights) implements Serializable {
  /**
   * Averages the estimates of the edge's ends. A quadratic node's slope is its variance times the
   * weight, so it is converted first.
   */
  static Coupling of(Design design, Pair pair, List<NodeFit> fits, double[] variances) {
    boolean directed = design.candidates().isDirected(pair.later(), pair.earlier());
    double[][] weights = fits.get(pair.later()).block(design, pair.earlier());
    double[][] reverse = fits.get(pair.earlier()).block(design, pair.later());
    for (int a = 0; a < weights.length; a++) {
      for (int b = 0; b < weights[a].length; b++) {
        double forward = weights[a][b] / variances[pair.later()];
        weights[a][b] =
            directed ? forward : (forward + reverse[b][a] / variances[pair.earlier()]) / 2;
      }
    }
    design.findSignCone(pair.later(), pair.earlier()).ifPresent(cone -> project(weights, cone));
    return new Coupling(pair, weights);
  }

  private static void project(double[][] weights, SignCone cone) {
    double[] block = Arrays.stream(weights).flatMapToDouble(Arrays::stream).toArray();
    cone.project(block, 0);
    for (int a = 0; a < weights.length; a++) {
      System.arraycopy(block, a * weights[a].length, weights[a], 0, weights[a].length);
    }
  }

  int getOtherEnd(int end) {
    return pair.earlier() + pair.later() - end;
  }

  /** The weight between a column of one end and a column of the other. */
  double weight(int end, int ownColumn, int otherColumn) {
    return end == pair.earlier()
        ? weights[ownColumn][otherColumn]
        : weights[otherColumn][ownColumn];
  }

  /** The weights of the products of the two statistics' components, in the data's units. */
  double[][] inDataUnits(Design design) {
    double[][] raw = design.scale(pair.earlier()).inDataUnits(weights, design.scale(pair.later()));
    design.findSignCone(pair.later(), pair.earlier()).ifPresent(cone -> cone.clip(raw));
    return raw;
  }
}
