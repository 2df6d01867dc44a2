package org.bdmrf.function;

import java.io.Serializable;
import org.bdmrf.family.FamilyOptions;

/**
 * An immutable function of a variable's statistic: the covariate functions of Yang's equation 16. A
 * lambda will do in Java. To be saved, it needs the name of a {@link FunctionProvider}.
 */
@FunctionalInterface
public interface CovariateFunction extends Serializable {
  double apply(double statistic);

  /**
   * A range that holds every result for statistics in the given range, with a NaN end if some have
   * none. Normalizability relies on it.
   */
  default Range range(Range statistics) {
    return isMonotone()
        ? Range.between(apply(statistics.low()), apply(statistics.high()))
        : Range.ALL;
  }

  /** Whether it only rises or only falls, and {@link #apply} gives its limits at infinity. */
  default boolean isMonotone() {
    return false;
  }

  /** The name of the provider that builds this function; empty if there is none. */
  default String name() {
    return "";
  }

  /** The options from which the provider builds this function again. */
  default FamilyOptions options() {
    return FamilyOptions.NONE;
  }
}
