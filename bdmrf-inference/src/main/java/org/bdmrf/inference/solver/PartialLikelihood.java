package org.bdmrf.inference.solver;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.family.Moments;
import org.bdmrf.numerics.RiskSets;

/**
 * Cox's partial likelihood of a censored node, as the Poisson likelihood of its events in which the
 * baseline hazard is profiled out (Breslow, 1974). The loss and the scores are exact. The Poisson's
 * second derivatives bound the exact ones from above, so they serve Newton's steps but no Wald
 * test.
 */
final class PartialLikelihood {
  private final int chunkRows;
  private final RiskSets riskSets;

  /** By row of the design. */
  private final double[] values;

  private final double[] baselineExposures;
  private final double[] etas;
  private final double[] hazardRatios;
  private double[] exposures = {};

  /** By event time, at eta = {@code maxEta}, so that no hazard ratio overflows. */
  private double[] hazards = {};

  private double maxEta;

  PartialLikelihood(Design design, int node) {
    chunkRows = design.chunkRows();
    double[] column = design.data().values().get(node);
    values =
        IntStream.range(0, design.rows())
            .mapToDouble(row -> column[design.getSourceRow(row)])
            .toArray();
    riskSets =
        new RiskSets(
            values, IntStream.range(0, values.length).mapToDouble(design::share).toArray());
    baselineExposures =
        Arrays.stream(values)
            .map(value ->
                (CensoredFamily.isEvent(value) ? 1 : 0) - design.family(node).statistic(value, 0))
            .toArray();
    etas = new double[design.chunkCount() * chunkRows];
    hazardRatios = new double[values.length];
  }

  void setEtas(int chunk, double[] chunkEtas) {
    System.arraycopy(chunkEtas, 0, etas, chunk * chunkRows, chunkRows);
  }

  /** Estimates the baseline at the etas of all chunks. */
  void profileBaseline() {
    maxEta = Arrays.stream(etas, 0, values.length).max().orElseThrow();
    Arrays.setAll(hazardRatios, row -> Math.exp(etas[row] - maxEta));
    hazards = riskSets.estimateHazards(hazardRatios);
    exposures = riskSets.sumOverFollowUp(hazards);
  }

  /**
   * Fills in moments under which a row's loss, A - eta T, is its expected number of events less its
   * log hazard, and its residual is the martingale residual.
   */
  void evaluate(int chunk, Moments moments) {
    for (int index = 0; index < chunkRows; index++) {
      int row = chunk * chunkRows + index;
      boolean isPadding = row >= values.length;
      double expected = isPadding ? 0 : hazardRatios[row] * exposures[row];
      double exposure = isPadding ? 0 : baselineExposures[row];
      double logHazard =
          !isPadding && isEvent(row) ? Math.log(hazards[riskSets.getTimeIndex(row)]) - maxEta : 0;
      moments.logPartition()[index] = expected - logHazard - etas[row] * exposure;
      moments.mean(0)[index] = expected - exposure;
      moments.variance(0)[index] = expected;
    }
  }

  /** Each row's part of the score of a predictor: its score residual (Lin and Wei, 1989). */
  double[] computeScoreResiduals(double[] predictor) {
    double[] means = computeRiskSetMeans(predictor);
    double[] residuals = multiplyByInformation(predictor);
    Arrays.setAll(
        residuals,
        row ->
            (isEvent(row) ? predictor[row] - means[riskSets.getTimeIndex(row)] : 0)
                - residuals[row]);
    return residuals;
  }

  /** The vector whose weighted mean product with another predictor is their exact information. */
  double[] multiplyByInformation(double[] predictor) {
    double[] means = computeRiskSetMeans(predictor);
    Arrays.setAll(means, index -> means[index] * hazards[index]);
    double[] products = riskSets.sumOverFollowUp(means);
    Arrays.setAll(
        products, row -> hazardRatios[row] * (exposures[row] * predictor[row] - products[row]));
    return products;
  }

  private double[] computeRiskSetMeans(double[] predictor) {
    double[] weighted = new double[values.length];
    Arrays.setAll(weighted, row -> hazardRatios[row] * predictor[row]);
    double[] means = riskSets.sumAtRisk(weighted);
    Arrays.setAll(
        means, index -> means[index] * hazards[index] / riskSets.getEventWeights()[index]);
    return means;
  }

  private boolean isEvent(int row) {
    return CensoredFamily.isEvent(values[row]);
  }
}
