package org.bdmrf.inference.pointer;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import org.bdmrf.inference.pointer.MixtureStructure.Effect;

/**
 * The parameters of a mixture of regressions on standardized columns.
 *
 * @param coefficients by column and then by component; for a Gaussian child, those of its mean
 * @param logVariance of a Gaussian child, and otherwise 0
 */
record MixtureParameters(Map<Effect, double[]> coefficients, double logVariance)
    implements Serializable {
  /** The coefficients of an effect that is present. */
  double[] get(Effect effect) {
    return coefficients.getOrDefault(effect, new double[0]);
  }

  MixtureParameters with(Effect effect, double[] values) {
    Map<Effect, double[]> changed = new HashMap<>(coefficients);
    changed.put(effect, values);
    return new MixtureParameters(changed, logVariance);
  }

  /** Gives another branch the coefficients of one. */
  MixtureParameters copyBranch(int source, int copy) {
    Map<Effect, double[]> changed = new HashMap<>(coefficients);
    coefficients.forEach((effect, values) -> {
      if (effect.branch() == source) {
        changed.put(new Effect(effect.role(), copy, effect.predictor()), values);
      }
    });
    return new MixtureParameters(changed, logVariance);
  }
}
