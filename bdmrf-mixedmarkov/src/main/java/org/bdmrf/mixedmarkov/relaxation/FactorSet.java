package org.bdmrf.mixedmarkov.relaxation;

/** A reusable set of the factors that a move affects. Only one may be filled at a time. */
final class FactorSet {
  final BoundFactor[] members;
  int size;
  private final BoundModel model;
  private long generation;

  FactorSet(BoundModel model) {
    this.model = model;
    members = new BoundFactor[model.factors.length];
  }

  void clear() {
    size = 0;
    generation = ++model.generationCount;
  }

  /** Adds the factors that name the variable, and those of the pointers that point to it now. */
  void addReadersOf(int variable) {
    ChainState state = model.state;
    addPort(variable);
    addPort(state.variableCount + variable);
    int pointer = state.firstPointer[variable];
    for (; pointer != ChainState.NONE; pointer = state.nextPointer[pointer]) {
      addPort(state.variableCount + pointer);
    }
  }

  void addPort(int port) {
    for (BoundFactor factor : model.readers[port]) {
      if (factor.generation != generation) {
        factor.generation = generation;
        members[size++] = factor;
      }
    }
  }

  double logWeight(int from, int to) {
    double sum = 0;
    for (int i = from; i < to; i++) {
      sum += members[i].logWeight();
    }
    return sum;
  }

  double softLogWeight() {
    double sum = 0;
    for (int i = 0; i < size; i++) {
      sum += members[i].softLogWeight();
    }
    return sum;
  }
}
