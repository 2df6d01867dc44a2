package org.bdmrf.testkit;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;

/** The contract of a sampler of mixed Markov models, with pointers, evidence and hard zeros. */
public abstract class MixedMarkovSamplerContract extends SamplerContract<Posterior> {
  /** For subclasses. */
  protected MixedMarkovSamplerContract() {}

  @Override
  protected List<KnownTarget<Posterior>> targets() {
    return List.of(pointer(false), pointer(true), forcedAgreement());
  }

  /** A tends to agree with whichever of B and D the pointer C names, if any. */
  private static KnownTarget<Posterior> pointer(boolean observed) {
    double[] agreement = {4, 1, 2, 1, 9, 2};
    double[] contrast = {1, 5, 3, 1};
    MixedMarkovModel model =
        MixedMarkovModel.builder()
            .regular(List.of("A", "B", "D"), "off", "on")
            .addressOrNil("C", List.of("B", "D"))
            .clique("A", "*C")
            .weights(agreement)
            .clique("B", "D")
            .weights(contrast)
            .build();
    ToDoubleFunction<int[]> weight =
        x -> {
          int pointedTo = x[3] == 2 ? 2 : x[1 + x[3]];
          return observed && x[1] == 0
              ? 0
              : agreement[3 * x[0] + pointedTo] * contrast[2 * x[1] + x[2]];
        };
    return new KnownTarget<>(
        observed ? "a pointer, with evidence" : "a pointer",
        () -> observed ? model.given(Map.of("B", "on")) : model.prior(),
        4,
        ExactExpectations.expectations(new int[] {2, 2, 2, 3}, weight));
  }

  /** Neither variable can change alone, so a sampler needs moves that change both. */
  private static KnownTarget<Posterior> forcedAgreement() {
    double[] table = {1, 0, 0, 3};
    MixedMarkovModel model =
        MixedMarkovModel.builder()
            .regular(List.of("A", "B"), "off", "on")
            .clique("A", "B")
            .weights(table)
            .build();
    return new KnownTarget<>(
        "two variables forced to agree",
        model::prior,
        2,
        ExactExpectations.expectations(new int[] {2, 2}, x -> table[2 * x[0] + x[1]]));
  }
}
