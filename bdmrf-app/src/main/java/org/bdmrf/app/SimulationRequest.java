package org.bdmrf.app;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.bdmrf.task.Seeds;

/**
 * What to draw from a model of either kind. Values are labels, or numbers in the table's units.
 *
 * @param conditions observed values, which are also evidence about their parents
 * @param interventions imposed values, which leave their parents' distribution unchanged
 * @param sampler a plugin's name
 */
public record SimulationRequest(
    int rowCount,
    long seed,
    Map<String, String> conditions,
    Map<String, String> interventions,
    String sampler) {
  public static final String DEFAULT_SAMPLER = "gibbs";

  public SimulationRequest {
    conditions = Collections.unmodifiableMap(new LinkedHashMap<>(conditions));
    interventions = Collections.unmodifiableMap(new LinkedHashMap<>(interventions));
  }

  public static SimulationRequest of(int rowCount) {
    return new SimulationRequest(rowCount, Seeds.DEFAULT, Map.of(), Map.of(), DEFAULT_SAMPLER);
  }

  public SimulationRequest withSeed(long seed) {
    return new SimulationRequest(rowCount, seed, conditions, interventions, sampler);
  }

  public SimulationRequest withConditions(Map<String, String> conditions) {
    return new SimulationRequest(rowCount, seed, conditions, interventions, sampler);
  }

  public SimulationRequest withInterventions(Map<String, String> interventions) {
    return new SimulationRequest(rowCount, seed, conditions, interventions, sampler);
  }

  public SimulationRequest withSampler(String sampler) {
    return new SimulationRequest(rowCount, seed, conditions, interventions, sampler);
  }
}
