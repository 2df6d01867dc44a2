package org.bdmrf.inference.autoregression;

import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Dataset;

/** Selects and estimates the network of a dataset without lags. */
@FunctionalInterface
public interface NetworkEstimator {
  NetworkEstimate estimate(Dataset data, FitSettings settings);
}
