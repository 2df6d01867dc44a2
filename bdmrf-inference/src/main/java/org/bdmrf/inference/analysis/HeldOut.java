package org.bdmrf.inference.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.prediction.PooledScores;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.replication.Refitter;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;

/** Predictability on rows that played no part in choosing the graph or its weights. */
public final class HeldOut {
  public static final int DEFAULT_FOLDS = 10;

  private HeldOut() {}

  /**
   * Learns the network anew without each fold, predicts that fold, and scores all folds together.
   * Families and transforms stay those of the whole table.
   *
   * @return by variable, ready for {@code Analysis.withHeldOut}
   */
  public static Map<String, Double> predictability(
      Learner learner, Dataset data, FitSettings settings, int folds) {
    if (folds < 2 || folds > 1000) {
      throw new InputException(
          "The number of folds (%s) must be from 2 to 1000, not %d.", Setting.HELD_OUT, folds);
    }
    Refitter refitter =
        new Refitter(data, learner.estimator(), settings.withPairs(PairSettings.EDGES_ONLY));
    List<PooledScores> scores = new ArrayList<>();
    refitter
        .cases()
        .getSamplingUnits(data.clusters())
        .folds(folds, settings.seed())
        .run(
            learner.engine(),
            "Predicting held-out rows",
            refitter,
            0,
            HeldOut::scoreFold,
            scores::add);
    scores.subList(1, scores.size()).forEach(scores.get(0)::add);
    return scores.get(0).predictability();
  }

  private static PooledScores scoreFold(Refitter refitter, int fold, int[] copies) {
    Model model = refitter.fitModel(refitter.resample(copies), fold);
    int[] complement = Arrays.stream(copies).map(copy -> 1 - copy).toArray();
    return new PooledScores(Predictor.of(model, refitter.resample(complement)));
  }
}
