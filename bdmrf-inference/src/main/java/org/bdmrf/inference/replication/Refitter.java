package org.bdmrf.inference.replication;

import java.io.Serializable;
import java.util.List;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.outliers.OutlierWeighting;
import org.bdmrf.inference.resampling.Cases;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.result.OutlyingRow;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.OutlierPolicy;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;

/**
 * Learning, selection included, ready to be repeated on any resample of the cases.
 *
 * @param outliers the rows that are down-weighted in every resample
 */
public record Refitter(
    Dataset data,
    Cases cases,
    Estimator estimator,
    FitSettings settings,
    List<OutlyingRow> outliers)
    implements Serializable {
  public Refitter(Dataset data, Estimator estimator, FitSettings settings) {
    this(data, new Cases(data.weights()), estimator, settings, List.of());
  }

  /**
   * Keeps the estimate's outlying rows, and seeks curves only if it has some. A bootstrap sample
   * has twice the noise of the data, so its own searches would mostly find artifacts.
   */
  public Refitter withAdjustmentsOf(NetworkEstimate estimate) {
    FitSettings restricted = estimate.omitEmptySearches(settings).withOutliers(OutlierPolicy.KEEP);
    return new Refitter(data, cases, estimator, restricted, estimate.outliers());
  }

  /** The data in which each case occurs {@code copies} times. */
  public Dataset resample(int[] copies) {
    return data.withWeights(OutlierWeighting.apply(outliers, cases.weights(copies)))
        .withClusters(cases.resampleClusters(data.clusters(), copies));
  }

  /** Runs on the calling thread. Each resample imputes its missing values with draws of its own. */
  NetworkEstimate estimate(Dataset resample, int index) {
    return createLearner().estimate(resample, deriveSettings(index));
  }

  /** The model that a fit to the resample would save, which takes longer than its edges. */
  public Model fitModel(Dataset resample, int index) {
    return createLearner().fit(resample, deriveSettings(index)).model();
  }

  private Learner createLearner() {
    return new Learner(estimator, Engine.sequential());
  }

  private FitSettings deriveSettings(int index) {
    return settings.withSeed(Seeds.stream(settings.seed(), index).nextLong());
  }
}
