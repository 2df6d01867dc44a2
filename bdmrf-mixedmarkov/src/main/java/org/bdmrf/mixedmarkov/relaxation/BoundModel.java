package org.bdmrf.mixedmarkov.relaxation;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;

/**
 * A posterior's factors, bound to one chain's state and indexed by the variables that they name.
 */
final class BoundModel {
  final Posterior posterior;
  final ChainState state;
  final int[] sizes;
  final int maxStateCount;
  final int[] free;
  final BoundFactor[] factors;

  /** For each port, the factors that read it. A factor that does so twice is listed twice. */
  final BoundFactor[][] readers;

  /** Counts the generations of all {@link FactorSet}s on these factors. */
  long generationCount;

  BoundModel(Posterior posterior) {
    this.posterior = posterior;
    MixedMarkovModel model = posterior.model();
    state = new ChainState(model);
    sizes = new int[state.variableCount];
    Arrays.setAll(sizes, model::size);
    maxStateCount = Arrays.stream(sizes).max().orElse(1);
    free = IntStream.range(0, state.variableCount).filter(this::isFree).toArray();
    for (int variable = 0; variable < state.variableCount; variable++) {
      state.set(variable, Math.max(0, posterior.state(variable)));
    }
    factors = new BoundFactor[model.factors().size()];
    Arrays.setAll(factors, i -> BoundFactor.of(model.factors().get(i), state));
    readers = indexReaders(factors, 2 * state.variableCount);
  }

  /** Whether a source is a variable that can change. */
  boolean isFree(int source) {
    return source < sizes.length && posterior.isFree(source) && sizes[source] > 1;
  }

  void randomizeState(RandomGenerator random) {
    for (int variable : free) {
      state.set(variable, random.nextInt(sizes[variable]));
    }
  }

  double logWeight() {
    double sum = 0;
    for (BoundFactor factor : factors) {
      sum += factor.logWeight();
    }
    return sum;
  }

  double softLogWeight() {
    double sum = 0;
    for (BoundFactor factor : factors) {
      sum += factor.softLogWeight();
    }
    return sum;
  }

  private static BoundFactor[][] indexReaders(BoundFactor[] factors, int ports) {
    int[] counts = new int[ports];
    for (BoundFactor factor : factors) {
      for (int port : factor.ports) {
        counts[port]++;
      }
    }
    BoundFactor[] empty = {};
    BoundFactor[][] readers = new BoundFactor[ports][];
    Arrays.setAll(readers, port -> counts[port] == 0 ? empty : new BoundFactor[counts[port]]);
    for (BoundFactor factor : factors) {
      for (int port : factor.ports) {
        readers[port][--counts[port]] = factor;
      }
    }
    return readers;
  }
}
