package org.bdmrf.inference.prediction;

import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.bdmrf.task.Engine;

/** Predictability over sets of rows that each had a model of their own, as folds do. */
public final class PooledScores implements Serializable {
  private final Map<String, ScoreSums> sums = new HashMap<>();

  /** Scores the rows of positive weight. */
  public PooledScores(Predictor predictor) {
    for (ScoreSums own : Scores.sum(predictor, false, Engine.sequential())) {
      sums.put(own.getVariable(), own);
    }
  }

  /** Adds other rows. Their model may have other hidden factors, so only shared names remain. */
  public void add(PooledScores other) {
    sums.keySet().retainAll(other.sums.keySet());
    other.sums.forEach((name, part) -> {
      ScoreSums total = sums.get(name);
      if (total != null) {
        total.add(part);
      }
    });
  }

  /** By variable; NaN for a covariate or a constant. */
  public Map<String, Double> predictability() {
    return sums.values().stream()
        .map(ScoreSums::score)
        .collect(
            Collectors.toMap(Scores.VariableScore::variable, Scores.VariableScore::predictability));
  }
}
