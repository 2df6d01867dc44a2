package org.bdmrf.mixedmarkov.field;

import java.util.Arrays;
import org.bdmrf.mixedmarkov.elimination.StateIterator;
import org.bdmrf.mixedmarkov.model.Interaction;

/** A factor of the plain field. Its table is built only on demand. */
public final class FieldFactor {
  private final Interaction interaction;
  private final SlotMapping[] slots;
  private final int[] scope;

  /** Receives a cell of the table, and the states of the interaction's slots there. */
  @FunctionalInterface
  public interface CellVisitor {
    void visit(int cell, int[] states);
  }

  FieldFactor(Interaction interaction, SlotMapping... slots) {
    this.interaction = interaction;
    this.slots = slots;
    int[] distinct = {};
    for (SlotMapping slot : slots) {
      for (int variable : slot.variables()) {
        distinct = appendIfAbsent(distinct, variable);
      }
    }
    scope = distinct;
  }

  /** The field's variables that the table is on, the last changing fastest. */
  public int[] scope() {
    return scope;
  }

  public double[] buildTable(int[] sizes) {
    double[] weights = new double[(int) StateIterator.countCells(scope, sizes)];
    forEachCell(sizes, (cell, states) -> weights[cell] = interaction.weight(states));
    return weights;
  }

  public double[] buildLogTable(int[] sizes) {
    double[] table = buildTable(sizes);
    Arrays.setAll(table, cell -> Math.log(table[cell]));
    return table;
  }

  /** Visits the cells that stand for states of the model. The others have weight 0. */
  public void forEachCell(int[] sizes, CellVisitor visitor) {
    int[][] slotScopes = new int[slots.length][];
    Arrays.setAll(slotScopes, slot -> slots[slot].variables());
    StateIterator iterator = new StateIterator(scope, slotScopes, sizes);
    int[] digits = new int[scope.length];
    int[] offsets = new int[slots.length];
    int[] states = new int[slots.length];
    int cells = (int) StateIterator.countCells(scope, sizes);
    for (int cell = 0; cell < cells; cell++) {
      boolean used = true;
      for (int slot = 0; slot < slots.length; slot++) {
        states[slot] = slots[slot].states()[offsets[slot]];
        used &= states[slot] != SlotMapping.UNUSED;
      }
      if (used) {
        visitor.visit(cell, states);
      }
      iterator.advance(digits, offsets);
    }
  }

  private static int[] appendIfAbsent(int[] variables, int variable) {
    for (int existing : variables) {
      if (existing == variable) {
        return variables;
      }
    }
    int[] extended = Arrays.copyOf(variables, variables.length + 1);
    extended[variables.length] = variable;
    return extended;
  }
}
