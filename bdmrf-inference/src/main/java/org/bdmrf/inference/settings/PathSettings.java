package org.bdmrf.inference.settings;

import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.jspecify.annotations.Nullable;

/**
 * A log-spaced sequence of penalties for Yang's equation 32.
 *
 * @param lambdaMax by default, the least penalty that leaves no edge
 * @param lambdaMin by default, a hundredth of the greatest, or a tenth if rows are fewer than
 *     columns
 * @param muRatio mu over lambda
 * @param at the step whose coefficients are returned, counted from 1; by default, the last
 */
public record PathSettings(
    @Nullable Double lambdaMax,
    @Nullable Double lambdaMin,
    int steps,
    double muRatio,
    @Nullable Integer at) {
  public static final PathSettings DEFAULT = new PathSettings(null, null, 50, 1, null);

  public PathSettings {
    SettingValidation.require(
        steps >= 1 && steps <= 10_000, Setting.STEPS, "from 1 to 10000", steps);
    requirePositive(Setting.MU_RATIO, muRatio);
    requirePositive(Setting.LAMBDA_MAX, lambdaMax);
    requirePositive(Setting.LAMBDA_MIN, lambdaMin);
    if (lambdaMax != null && lambdaMin != null && lambdaMin > lambdaMax) {
      throw new InputException(
          "%s must be at most %s, not %s.",
          Setting.LAMBDA_MIN, Setting.LAMBDA_MAX, NumberColumn.format(lambdaMin));
    }
    if (at != null) {
      SettingValidation.require(at >= 1 && at <= steps, Setting.AT, "from 1 to " + steps, at);
    }
  }

  /** From one penalty down to another, with mu equal to lambda. */
  public static PathSettings of(double lambdaMax, double lambdaMin, int steps) {
    return new PathSettings(lambdaMax, lambdaMin, steps, 1, null);
  }

  private static void requirePositive(Setting setting, @Nullable Double value) {
    if (value != null) {
      SettingValidation.require(value > 0 && Double.isFinite(value), setting, "above 0", value);
    }
  }
}
