package org.bdmrf.mixedmarkov.field;

import java.util.Arrays;

/**
 * How a slot's state follows from some variables of the plain field.
 *
 * @param states the state at each combination of the variables, or {@link #UNUSED}
 */
record SlotMapping(int[] variables, int[] states) {
  /** A combination of a pointer's digits that exceeds its range. */
  static final int UNUSED = -1;

  private static final int[] NO_VARIABLES = {};

  static SlotMapping ofConstant(int state) {
    return new SlotMapping(NO_VARIABLES, new int[] {state});
  }

  /** The number that some digits encode, where it is below the range. */
  static SlotMapping ofDigits(int[] digits, int combinations, int range) {
    int[] states = new int[combinations];
    Arrays.setAll(states, number -> number < range ? number : UNUSED);
    return new SlotMapping(digits, states);
  }

  static SlotMapping of(int variable, int size) {
    return size == 1 ? ofConstant(0) : ofDigits(new int[] {variable}, size, size);
  }

  boolean isConstant() {
    return variables.length == 0;
  }
}
