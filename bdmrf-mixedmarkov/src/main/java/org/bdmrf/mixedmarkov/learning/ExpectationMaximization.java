package org.bdmrf.mixedmarkov.learning;

import java.io.Serializable;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.bdmrf.numerics.LbfgsMaximizer;
import org.bdmrf.numerics.LbfgsMaximizer.Maximum;
import org.bdmrf.numerics.LbfgsMaximizer.Objective;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/**
 * One run of EM. It converges quickly at first and slowly later, so it ends with quasi-Newton steps
 * on the likelihood itself, whose gradient the E step also gives.
 *
 * @param start 0 begins near the structure's own tables, and any other at random
 */
record ExpectationMaximization(long seed, int start)
    implements Task<Likelihood, ExpectationMaximization.TableEstimate> {
  /** A normal prior on each log weight, with standard deviation 10, keeps unseen cells finite. */
  private static final double PRIOR_PRECISION = 0.01;

  /** Enough noise to leave the saddle on which equal weights lie. */
  private static final double JITTER = 0.05;

  private static final int EM_ITERATIONS = 5;
  private static final int M_STEP_ITERATIONS = 10;
  private static final int MAX_ITERATIONS = 2000;

  /** The score is the log likelihood with the prior. */
  record TableEstimate(double[] theta, double score, double logLikelihood, boolean converged)
      implements Serializable {}

  @Override
  public TableEstimate run(Likelihood likelihood) {
    double[] theta = createStartingPoint(likelihood);
    double[] counts = new double[theta.length];
    for (int iteration = 0; iteration < EM_ITERATIONS; iteration++) {
      likelihood.computeExpectedCounts(theta, counts);
      Objective completeDataObjective =
          (point, gradient) -> {
            System.arraycopy(counts, 0, gradient, 0, counts.length);
            return Vectors.dot(counts, point);
          };
      theta =
          createMaximizer(likelihood, completeDataObjective, counts)
              .maximize(theta, M_STEP_ITERATIONS)
              .point();
    }
    Maximum maximum =
        createMaximizer(likelihood, likelihood::computeExpectedCounts, counts)
            .maximize(theta, MAX_ITERATIONS);
    double logLikelihood = maximum.value() + computePenalty(maximum.point());
    return new TableEstimate(maximum.point(), maximum.value(), logLikelihood, maximum.converged());
  }

  private double[] createStartingPoint(Likelihood likelihood) {
    double[] theta = new double[likelihood.parameters.size()];
    if (likelihood.hasHiddenValues()) {
      double[] initial = likelihood.parameters.getInitialValues();
      RandomGenerator random = Seeds.stream(seed, start);
      Arrays.setAll(
          theta, i -> start == 0 ? random.nextGaussian(initial[i], JITTER) : random.nextGaussian());
    }
    return theta;
  }

  private static LbfgsMaximizer createMaximizer(
      Likelihood likelihood, Objective data, double[] counts) {
    Objective posterior =
        (theta, gradient) -> {
          double value =
              data.evaluate(theta, gradient) - likelihood.subtractModelCounts(theta, gradient);
          Vectors.addScaled(theta, -PRIOR_PRECISION, gradient);
          return value - computePenalty(theta);
        };
    // A log weight's curvature is about its expected count.
    return new LbfgsMaximizer(
        posterior, Arrays.stream(counts).map(count -> 1 / (1 + count)).toArray());
  }

  private static double computePenalty(double[] theta) {
    return PRIOR_PRECISION / 2 * Vectors.dot(theta, theta);
  }
}
