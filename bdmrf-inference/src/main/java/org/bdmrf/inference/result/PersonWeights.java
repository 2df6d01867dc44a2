package org.bdmrf.inference.result;

import java.io.Serializable;

/**
 * How a temporal edge's weight differs between people.
 *
 * @param standardDeviation of people's true weights, without their sampling error
 * @param weights each person's, shrunk toward the edge's own
 */
public record PersonWeights(Edge edge, double standardDeviation, double[] weights)
    implements Serializable {}
