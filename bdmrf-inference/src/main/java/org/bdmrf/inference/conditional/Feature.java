package org.bdmrf.inference.conditional;

import java.io.Serializable;
import org.bdmrf.family.Family;
import org.bdmrf.function.CovariateFunction;
import org.jspecify.annotations.Nullable;

/**
 * One number that terms multiply: a component of a variable's statistic, or a function of it.
 *
 * @param function null for the statistic itself
 */
public record Feature(int variable, int component, @Nullable CovariateFunction function)
    implements Serializable {
  public double evaluate(Family family, double value) {
    return applyFunction(family.statistic(value, component));
  }

  public double applyFunction(double statistic) {
    return function == null ? statistic : function.apply(statistic);
  }
}
