package org.bdmrf.selection;

import java.io.Serializable;

/**
 * A criterion against a positive tuning value, which is best drawn on a log scale.
 *
 * @param chosen the tuning value taken; where each node has its own, their median
 */
public record SelectionCurve(
    String tuning, String criterion, double[] values, double[] scores, double chosen)
    implements Serializable {}
