package org.bdmrf.inference.result;

import java.io.Serializable;
import java.util.List;
import org.bdmrf.model.Variable;

/**
 * What differs between the people of a lagged fit. The ids and the weights are personal data, and
 * no part of the model or the report.
 *
 * @param hasBetweenNetwork whether there were enough people and waves to estimate that network
 * @param betweenEdges the network of people's means and time-invariant variables, strongest first
 * @param betweenPairs the evidence for each of its possible edges
 * @param constantVariables the time-invariant variables of that network
 * @param personIds in the order of each edge's weights
 */
public record PersonDifferences(
    boolean hasBetweenNetwork,
    List<Edge> betweenEdges,
    List<PairEvidence> betweenPairs,
    List<Variable> constantVariables,
    List<String> personIds,
    List<PersonWeights> temporalWeights)
    implements Serializable {
  /** That of a fit without lags. */
  public static final PersonDifferences NONE =
      new PersonDifferences(false, List.of(), List.of(), List.of(), List.of(), List.of());

  /** The standard deviation of a temporal edge's weight between people, or NaN. */
  public double findStandardDeviation(String from, String to) {
    return temporalWeights.stream()
        .filter(weights -> weights.edge().from().equals(from) && weights.edge().to().equals(to))
        .mapToDouble(PersonWeights::standardDeviation)
        .findFirst()
        .orElse(Double.NaN);
  }
}
