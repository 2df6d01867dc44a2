package org.bdmrf.inference.sampling;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.sampling.Sampler;
import org.bdmrf.task.Seeds;

/**
 * What to draw from a model. Values are written as in a table: labels, or numbers in the user's
 * units.
 *
 * @param conditions values that are observed, and so also change the distribution of their parents
 * @param interventions values that are imposed, and so leave their parents unchanged
 * @param sampler with any but the default, no closed form is used to draw a block
 */
public record SimulationSettings(
    long seed,
    Map<String, String> conditions,
    Map<String, String> interventions,
    Sampler<BlockTarget> sampler) {
  public static final SimulationSettings DEFAULT =
      new SimulationSettings(Seeds.DEFAULT, Map.of(), Map.of(), new BlockGibbsSampler());

  public SimulationSettings {
    conditions = Collections.unmodifiableMap(new TreeMap<>(conditions));
    interventions = Collections.unmodifiableMap(new TreeMap<>(interventions));
    for (String name : conditions.keySet()) {
      if (interventions.containsKey(name)) {
        throw new InputException(
            "'%s' is in both %s and %s; keep one.",
            name, Setting.CONDITIONS, Setting.INTERVENTIONS);
      }
    }
  }

  public SimulationSettings withSeed(long seed) {
    return new SimulationSettings(seed, conditions, interventions, sampler);
  }

  public SimulationSettings withConditions(Map<String, String> conditions) {
    return new SimulationSettings(seed, conditions, interventions, sampler);
  }

  public SimulationSettings withInterventions(Map<String, String> interventions) {
    return new SimulationSettings(seed, conditions, interventions, sampler);
  }

  public SimulationSettings withSampler(Sampler<BlockTarget> sampler) {
    return new SimulationSettings(seed, conditions, interventions, sampler);
  }
}
