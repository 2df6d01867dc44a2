package org.bdmrf.inference.settings;

import java.io.Serializable;
import org.bdmrf.data.Setting;

/**
 * How the evidence for each pair is reported.
 *
 * @param negligibleStrength a pair is absent once its absolute strength is shown to be below this
 * @param shrinksStrengths whether strengths are empirical Bayes estimates
 * @param maxPairCount the most pairs to list; at 0, none is tested after selection
 */
public record PairSettings(double negligibleStrength, boolean shrinksStrengths, int maxPairCount)
    implements Serializable {
  public static final PairSettings DEFAULT = new PairSettings(0.1, true, 200_000);

  /** The edges' unshrunk strengths and nothing else, which is all that a replicate needs. */
  public static final PairSettings EDGES_ONLY = new PairSettings(0.1, false, 0);

  public PairSettings {
    SettingValidation.require(
        negligibleStrength > 0 && negligibleStrength < 1,
        Setting.NEGLIGIBLE,
        "between 0 and 1",
        negligibleStrength);
    if (maxPairCount < (shrinksStrengths ? 1 : 0)) {
      throw new IllegalArgumentException(
          "maxPairCount must be positive, or 0 without shrinkage, but is " + maxPairCount + ".");
    }
  }

  public PairSettings withNegligibleStrength(double negligibleStrength) {
    return new PairSettings(negligibleStrength, shrinksStrengths, maxPairCount);
  }

  public PairSettings withShrinkage(boolean shrinksStrengths) {
    return new PairSettings(negligibleStrength, shrinksStrengths, maxPairCount);
  }
}
