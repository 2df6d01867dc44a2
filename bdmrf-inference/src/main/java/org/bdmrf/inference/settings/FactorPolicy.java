package org.bdmrf.inference.settings;

import java.io.Serializable;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;

/**
 * How many hidden factors to adjust for in each block.
 *
 * @param count the most that a block gets
 * @param automatic whether the data decide how many of them there are
 */
public record FactorPolicy(int count, boolean automatic) implements Serializable {
  /** Bounds the cost, since each factor enters the regression of every node. */
  public static final int MAX_COUNT = 30;

  public static final FactorPolicy AUTO = new FactorPolicy(MAX_COUNT, true);
  public static final FactorPolicy NONE = of(0);

  public FactorPolicy {
    if (count < 0 || count > MAX_COUNT) {
      throw createException(Integer.toString(count));
    }
  }

  /** This many in each block, but fewer than half its variables. */
  public static FactorPolicy of(int count) {
    return new FactorPolicy(count, false);
  }

  /** Reads {@code auto} or a count. */
  public static FactorPolicy parse(String text) {
    if (text.equalsIgnoreCase("auto")) {
      return AUTO;
    }
    if (!text.matches("\\d{1,9}")) {
      throw createException(text);
    }
    return of(Integer.parseInt(text));
  }

  private static InputException createException(String value) {
    return new InputException(
        "%s must be auto or an integer from 0 to %d, not '%s'.", Setting.FACTORS, MAX_COUNT, value);
  }
}
