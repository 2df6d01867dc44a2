package org.bdmrf.inference.result;

import java.io.Serializable;

/**
 * A parent's effect on a censored outcome, given the outcome's other parents and the covariates.
 *
 * @param contrast the two values of the parent that are compared, such as "IV vs I" or "per unit"
 * @param lower the lower end of the 95% confidence interval
 * @param standardError of the log of the ratio
 * @param pValue of Wald's test, without a correction for selection
 */
public record HazardRatio(
    String from,
    String to,
    String contrast,
    double ratio,
    double lower,
    double upper,
    double standardError,
    double pValue)
    implements Serializable {}
