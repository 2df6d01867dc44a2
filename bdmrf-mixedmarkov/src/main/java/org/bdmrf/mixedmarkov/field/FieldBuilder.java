package org.bdmrf.mixedmarkov.field;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.bdmrf.mixedmarkov.model.Factor;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.model.Slot;

/**
 * Gives each pulled-back value a variable of its own, constrained to equal one target at a time by
 * a small table, so that no table spans all of a pointer's targets. The constraints are
 * deterministic, so every configuration keeps its weight.
 */
final class FieldBuilder {
  private final MixedMarkovModel model;
  private final Encoding encoding;
  private final List<Integer> sizes = new ArrayList<>();
  private final List<FieldFactor> equalityFactors = new ArrayList<>();
  private final SlotMapping[] mappings;
  private final Map<Integer, SlotMapping> pulledBack = new HashMap<>();

  FieldBuilder(Posterior posterior, Encoding encoding) {
    this.encoding = encoding;
    model = posterior.model();
    mappings = new SlotMapping[model.variables().size()];
    for (int variable = 0; variable < mappings.length; variable++) {
      mappings[variable] =
          posterior.isFree(variable)
              ? SlotMapping.of(variable, model.size(variable))
              : SlotMapping.ofConstant(posterior.state(variable));
      sizes.add(mappings[variable].states().length);
    }
  }

  Field build() {
    // First, since it may split a pointer into bits.
    for (Factor factor : model.factors()) {
      for (Slot slot : factor.scope()) {
        if (slot.dereferenced() && !pulledBack.containsKey(slot.variable())) {
          pulledBack.put(slot.variable(), pullBack(slot.variable(), slot.size()));
        }
      }
    }
    List<FieldFactor> factors = new ArrayList<>();
    for (Factor factor : model.factors()) {
      SlotMapping[] slots = new SlotMapping[factor.scope().size()];
      Arrays.setAll(slots, i -> resolveSlot(factor.scope().get(i)));
      factors.add(new FieldFactor(factor::weight, slots));
    }
    factors.addAll(equalityFactors);
    for (SlotMapping variable : mappings) {
      factors.add(new FieldFactor(_ -> 1, variable));
    }
    int[] allSizes = new int[sizes.size()];
    Arrays.setAll(allSizes, sizes::get);
    return new Field(allSizes, factors, mappings);
  }

  private SlotMapping resolveSlot(Slot slot) {
    return slot.dereferenced()
        ? Objects.requireNonNull(pulledBack.get(slot.variable()))
        : mappings[slot.variable()];
  }

  private SlotMapping pullBack(int pointer, int size) {
    if (mappings[pointer].isConstant()) {
      return resolveTarget(pointer, mappings[pointer].states()[0], size);
    }
    List<SlotMapping> choices = new ArrayList<>();
    boolean allKnown = true;
    for (int state = 0; state < model.size(pointer); state++) {
      choices.add(resolveTarget(pointer, state, size));
      allKnown &= choices.get(state).isConstant();
    }
    if (allKnown) {
      return new SlotMapping(mappings[pointer].variables(), extractConstants(choices));
    }
    return encoding == Encoding.FLAT
        ? addMultiplexer(mappings[pointer], choices, size)
        : addMultiplexerTree(pointer, choices, size);
  }

  private SlotMapping resolveTarget(int pointer, int state, int size) {
    int target = model.target(pointer, state);
    return target == MixedMarkovModel.NO_TARGET
        ? SlotMapping.ofConstant(size - 1)
        : mappings[target];
  }

  private SlotMapping addMultiplexerTree(int pointer, List<SlotMapping> choices, int size) {
    int[] bits = new int[Integer.SIZE - Integer.numberOfLeadingZeros(choices.size() - 1)];
    sizes.set(pointer, 1);
    List<SlotMapping> level = choices;
    for (int position = bits.length - 1; position >= 0; position--) {
      bits[position] = addVariable(2);
      SlotMapping bit = SlotMapping.of(bits[position], 2);
      List<SlotMapping> nextLevel = new ArrayList<>();
      for (int i = 0; i < level.size(); i += 2) {
        boolean paired = i + 1 < level.size();
        nextLevel.add(paired ? addMultiplexer(bit, level.subList(i, i + 2), size) : level.get(i));
      }
      level = nextLevel;
    }
    mappings[pointer] = SlotMapping.ofDigits(bits, 1 << bits.length, choices.size());
    return level.getFirst();
  }

  /** A new variable that equals whichever choice the selector names. */
  private SlotMapping addMultiplexer(SlotMapping selector, List<SlotMapping> choices, int size) {
    SlotMapping value = SlotMapping.of(addVariable(size), size);
    int[] known = extractConstants(choices);
    boolean anyKnown = false;
    for (int i = 0; i < known.length; i++) {
      int choice = i;
      if (known[i] == Posterior.FREE) {
        equalityFactors.add(
            new FieldFactor(
                x -> x[0] != choice || x[1] == x[2] ? 1 : 0, selector, choices.get(i), value));
      } else {
        anyKnown = true;
      }
    }
    if (anyKnown) {
      equalityFactors.add(
          new FieldFactor(
              x -> known[x[0]] == Posterior.FREE || known[x[0]] == x[1] ? 1 : 0, selector, value));
    }
    return value;
  }

  private static int[] extractConstants(List<SlotMapping> slotMappings) {
    int[] states = new int[slotMappings.size()];
    for (int i = 0; i < states.length; i++) {
      states[i] =
          slotMappings.get(i).isConstant() ? slotMappings.get(i).states()[0] : Posterior.FREE;
    }
    return states;
  }

  private int addVariable(int size) {
    sizes.add(size);
    return sizes.size() - 1;
  }
}
