package org.bdmrf.inference.sampling;

import static org.bdmrf.inference.conditional.Families.named;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;

/** A binary parent p of a chain of binary children c0, c1, ..., with its exact posterior. */
public record BinaryChain(int length, double parentField, double childField, double coupling) {
  public Model createModel() {
    ModelBuilder builder =
        Model.builder()
            .block("one")
            .variable("p", named("bernoulli"), parentField)
            .block("two", "one");
    for (int i = 0; i < length; i++) {
      builder.variable("c" + i, named("bernoulli"), childField).term(1, "p", "c" + i);
      if (i > 0) {
        builder.term(coupling, "c" + i, "c" + (i - 1));
      }
    }
    return builder.build();
  }

  /** Settings that observe the first children at 1. */
  public static SimulationSettings observe(int observedCount) {
    Map<String, String> conditions =
        IntStream.range(0, observedCount).boxed().collect(Collectors.toMap(i -> "c" + i, _ -> "1"));
    return SimulationSettings.DEFAULT.withConditions(conditions);
  }

  /** The probabilities that the parent and the last child are 1, by enumeration. */
  public double[] computePosterior(int observedCount) {
    int observedMask = (1 << observedCount) - 1;
    double[] sums = new double[2];
    double total = 0;
    for (int parent = 0; parent < 2; parent++) {
      double[] weights = computeWeights(parent);
      double scale = Math.exp(parentField * parent) / Arrays.stream(weights).sum();
      for (int state = 0; state < weights.length; state++) {
        double weight = (state & observedMask) == observedMask ? scale * weights[state] : 0;
        total += weight;
        sums[0] += weight * parent;
        sums[1] += weight * (state >> (length - 1));
      }
    }
    return new double[] {sums[0] / total, sums[1] / total};
  }

  private double[] computeWeights(int parent) {
    return IntStream.range(0, 1 << length)
        .mapToDouble(state ->
            (parent + childField) * Integer.bitCount(state)
                + coupling * Integer.bitCount(state & (state >> 1)))
        .map(Math::exp)
        .toArray();
  }
}
