package org.bdmrf.mixedmarkov.relaxation;

import java.util.Arrays;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Slot;

/**
 * A changing configuration, with a reverse index of the pointers. Of n variables, port v is the
 * state of variable v, and port n + v is what v points to.
 */
final class ChainState {
  static final int NONE = -1;

  final int variableCount;

  /** Each variable's state; then, for each pointer, the state that stands for nil. */
  final int[] values;

  /** The entry of {@link #values} that each port currently reads. */
  final int[] sources;

  /** For each pointer, the source of its pulled-back port in each of its states. */
  final int[][] targets;

  // The pointers that point to one variable form a doubly linked list.
  final int[] firstPointer;
  final int[] nextPointer;
  private final int[] previousPointer;

  /** Every variable starts in its first state. */
  ChainState(MixedMarkovModel model) {
    variableCount = model.variables().size();
    values = new int[2 * variableCount];
    sources = new int[2 * variableCount];
    Arrays.setAll(sources, port -> port);
    targets = new int[variableCount][];
    Arrays.fill(targets, new int[0]);
    firstPointer = new int[2 * variableCount];
    Arrays.fill(firstPointer, NONE);
    nextPointer = new int[variableCount];
    previousPointer = new int[variableCount];
    for (int variable = 0; variable < variableCount; variable++) {
      if (model.isAddress(variable)) {
        addPointer(model, variable);
      }
    }
  }

  int findPort(Slot slot) {
    return slot.variable() + (slot.dereferenced() ? variableCount : 0);
  }

  int readPort(int port) {
    return values[sources[port]];
  }

  boolean isPointer(int variable) {
    return targets[variable].length > 0;
  }

  void set(int variable, int state) {
    values[variable] = state;
    if (isPointer(variable)) {
      unlink(variable);
      link(variable, targets[variable][state]);
    }
  }

  int[] copy() {
    return Arrays.copyOf(values, variableCount);
  }

  void setAll(int[] states) {
    for (int variable = 0; variable < variableCount; variable++) {
      set(variable, states[variable]);
    }
  }

  private void addPointer(MixedMarkovModel model, int pointer) {
    targets[pointer] = new int[model.size(pointer)];
    Arrays.setAll(
        targets[pointer],
        state ->
            state < model.targetCount(pointer)
                ? model.target(pointer, state)
                : variableCount + pointer);
    values[variableCount + pointer] = model.size(model.target(pointer, 0));
    link(pointer, targets[pointer][0]);
  }

  private void link(int pointer, int target) {
    sources[variableCount + pointer] = target;
    int next = firstPointer[target];
    nextPointer[pointer] = next;
    previousPointer[pointer] = NONE;
    if (next != NONE) {
      previousPointer[next] = pointer;
    }
    firstPointer[target] = pointer;
  }

  private void unlink(int pointer) {
    int next = nextPointer[pointer];
    int previous = previousPointer[pointer];
    if (next != NONE) {
      previousPointer[next] = previous;
    }
    if (previous == NONE) {
      firstPointer[sources[variableCount + pointer]] = next;
    } else {
      nextPointer[previous] = next;
    }
  }
}
