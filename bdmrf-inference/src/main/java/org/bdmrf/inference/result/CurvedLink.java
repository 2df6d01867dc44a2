package org.bdmrf.inference.result;

import java.io.Serializable;

/**
 * A non-linear dependence of one variable on another, or on a covariate.
 *
 * @param weight the slope of the straight line that would vary the response's eta as much
 * @param strength the root of the fraction of the response's residual variance that the argument
 *     explains, which for a straight line is the partial correlation
 * @param monotone whether the curve only rises or only falls. If not, both numbers are positive
 * @param argumentValues quantiles of the argument in the table's units, or indexes of its levels
 * @param responseValues at each, the response's back-transformed mean when its other neighbors are
 *     at their means; for a variable with levels, the mean index
 */
public record CurvedLink(
    String argument,
    String response,
    double weight,
    double strength,
    boolean monotone,
    double[] argumentValues,
    double[] responseValues)
    implements Serializable {}
