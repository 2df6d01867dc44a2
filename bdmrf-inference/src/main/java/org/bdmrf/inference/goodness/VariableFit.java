package org.bdmrf.inference.goodness;

import java.io.Serializable;

/**
 * The test of one variable's node-conditional. The numbers are NaN where nothing can be tested, as
 * for a binary variable without neighbors.
 *
 * @param effectSize Cohen's w: the root of the misfit's χ² per row, net of what chance gives
 */
public record VariableFit(String variable, double pValue, double effectSize)
    implements Serializable {
  /** The result for a variable that is not tested. */
  public static VariableFit untested(String variable) {
    return new VariableFit(variable, Double.NaN, Double.NaN);
  }

  public boolean isTested() {
    return !Double.isNaN(pValue);
  }
}
