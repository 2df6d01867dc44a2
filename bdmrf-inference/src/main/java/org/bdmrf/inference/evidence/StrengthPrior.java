package org.bdmrf.inference.evidence;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.numerics.BatchMath;
import org.bdmrf.numerics.StandardNormal;
import org.bdmrf.numerics.Vectors;

/**
 * The distribution of the pairs' true z-scores θ, estimated from observed ones z ~ N(θ, 1). It is a
 * point mass at 0 plus normal components at the integers, whose weights maximize the marginal
 * likelihood (Kiefer & Wolfowitz, 1956; Stephens, 2017). A posterior mean under it needs no
 * correction for having been selected (Efron, 2011).
 *
 * <p>A z-score is oriented if its sign does not depend on how the variables are coded. One that is
 * not counts as either sign with equal probability.
 */
final class StrengthPrior {
  /** A larger z-score is shifted as this one is. */
  private static final int MAX_Z_SCORE = 12;

  /** The components reach beyond that, or the largest z-scores would all be pulled inward. */
  private static final int MAX_MEAN = MAX_Z_SCORE + 4;

  /** The index of the point mass; component k below it has the mean k - MAX_MEAN. */
  private static final int NULL = 2 * MAX_MEAN + 1;

  /** Components one apart with this variance overlap into a smooth density. */
  private static final double COMPONENT_VARIANCE = 0.5;

  private static final double OBSERVED_VARIANCE = 1 + COMPONENT_VARIANCE;
  private static final double RATIO_DECAY = Math.exp(-1 / OBSERVED_VARIANCE);

  /** Stephens's penalty in favor of the null, which decides where pairs are few. */
  private static final double NULL_PSEUDO_COUNT = 9;

  /**
   * Components nearer to 0 than this resemble the point mass, so they need support from the data.
   */
  private static final int MIN_DISTINCT_MEAN = 3;

  private static final int BINS_PER_UNIT = 5;
  private static final int ITERATION_COUNT = 150;

  /** A number of pairs with the same likelihood under each component. */
  private record Bin(double count, double[] likelihoods) {}

  /** A pair's z-score, and whether it is oriented. */
  record Observation(double zScore, boolean oriented) {}

  private final double[] weights;
  private final double[] symmetricWeights;

  private StrengthPrior(double[] weights) {
    this.weights = weights;
    symmetricWeights = weights.clone();
    for (int k = 0; k < NULL; k++) {
      symmetricWeights[k] = (weights[k] + weights[NULL - 1 - k]) / 2;
    }
  }

  /**
   * Fits the weights. The weakest components are dropped unless the data support them: otherwise
   * noise among the null pairs would pass for many weak edges.
   *
   * @param censoredCount further pairs, of which only |z| below {@code censoringZScore} is known
   */
  static StrengthPrior fit(
      List<Observation> observations, long censoredCount, double censoringZScore) {
    List<Bin> bins = createBins(observations);
    if (censoredCount > 0) {
      bins.add(new Bin(censoredCount, computeCensoredLikelihoods(censoringZScore)));
    }
    // Half of BIC's charge for a parameter, since a weight cannot fall below 0.
    double penalty = Math.log(1.0 + observations.size() + censoredCount) / 4;
    double[] best = {};
    double bestScore = Double.NEGATIVE_INFINITY;
    for (int minMean = 0; minMean <= MIN_DISTINCT_MEAN; minMean++) {
      double[] weights = maximizeLikelihood(bins, minMean);
      double score = minMean * penalty;
      for (Bin bin : bins) {
        score += bin.count() * Math.log(Vectors.dot(weights, bin.likelihoods()));
      }
      if (minMean == 0 || score > bestScore) {
        best = weights;
        bestScore = score;
      }
    }
    return new StrengthPrior(best);
  }

  double computePosteriorMean(Observation observation) {
    double zScore = clamp(observation.zScore());
    double[] posterior = computePosterior(computeLikelihoods(zScore), observation.oriented());
    double mean = observation.zScore() - zScore;
    for (int k = 0; k < NULL; k++) {
      mean += posterior[k] * computeComponentMean(k, zScore);
    }
    return mean;
  }

  /** The posterior mean given that θ is not 0 and has a known sign, which is 1 or -1. */
  double computeSignedMean(Observation observation, double sign) {
    double zScore = clamp(observation.zScore());
    double[] posterior = computePosterior(computeLikelihoods(zScore), observation.oriented());
    double deviation = Math.sqrt(COMPONENT_VARIANCE / OBSERVED_VARIANCE);
    double total = 0;
    double sum = 0;
    for (int k = 0; k < NULL; k++) {
      double mean = sign * computeComponentMean(k, zScore);
      double probability = StandardNormal.probabilityBelow(mean / deviation);
      if (probability > 0) {
        double truncatedMean =
            mean
                + deviation
                    * StandardNormal.meanBetween(
                        -mean / deviation, Double.POSITIVE_INFINITY, probability);
        total += posterior[k] * probability;
        sum += posterior[k] * probability * truncatedMean;
      }
    }
    return sign * (Math.max(0, sign * (observation.zScore() - zScore)) + sum / total);
  }

  /** A draw of θ from its posterior distribution; exactly 0 for a pair without an edge. */
  double draw(Observation observation, RandomGenerator random) {
    double zScore = clamp(observation.zScore());
    int component =
        drawIndex(computePosterior(computeLikelihoods(zScore), observation.oriented()), random);
    return component == NULL
        ? 0
        : observation.zScore()
            - zScore
            + random.nextGaussian(
                computeComponentMean(component, zScore),
                Math.sqrt(COMPONENT_VARIANCE / OBSERVED_VARIANCE));
  }

  /** Draws of θ for those of the censored pairs that have an edge, up to {@code maxCount}. */
  double[] drawCensored(
      long censoredCount, double censoringZScore, int maxCount, RandomGenerator random) {
    double[] posterior = computePosterior(computeCensoredLikelihoods(censoringZScore), false);
    double[] edgeWeights = Arrays.copyOf(posterior, NULL);
    normalize(edgeWeights);
    double[] draws =
        new double[Math.clamp(Math.round(censoredCount * (1 - posterior[NULL])), 0, maxCount)];
    Arrays.setAll(
        draws,
        _ ->
            random.nextGaussian(
                drawIndex(edgeWeights, random) - MAX_MEAN, Math.sqrt(COMPONENT_VARIANCE)));
    return draws;
  }

  /** A histogram, in which each z-score is split between its two nearest points. */
  private static List<Bin> createBins(List<Observation> observations) {
    int center = MAX_Z_SCORE * BINS_PER_UNIT;
    double[] counts = new double[2 * center + 1];
    for (Observation observation : observations) {
      double position = center + clamp(observation.zScore()) * BINS_PER_UNIT;
      int lower = Math.min((int) position, 2 * center - 1);
      for (int bin = lower; bin <= lower + 1; bin++) {
        double half = (1 - Math.abs(position - bin)) / 2;
        counts[bin] += half;
        counts[observation.oriented() ? bin : 2 * center - bin] += half;
      }
    }
    List<Bin> bins = new ArrayList<>();
    for (int bin = 0; bin < counts.length; bin++) {
      if (counts[bin] > 0) {
        bins.add(new Bin(counts[bin], computeLikelihoods((double) (bin - center) / BINS_PER_UNIT)));
      }
    }
    return bins;
  }

  /** EM over the point mass and the components whose absolute mean is at least {@code minMean}. */
  private static double[] maximizeLikelihood(List<Bin> bins, int minMean) {
    double[] weights = new double[NULL + 1];
    Arrays.setAll(weights, k -> k == NULL ? NULL : Math.abs(k - MAX_MEAN) >= minMean ? 1 : 0);
    for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
      double[] gradient = new double[NULL + 1];
      for (Bin bin : bins) {
        Vectors.addScaled(
            bin.likelihoods(), bin.count() / Vectors.dot(weights, bin.likelihoods()), gradient);
      }
      for (int k = 0; k <= NULL; k++) {
        // Subnormal numbers are slow, so a vanishing weight is set to 0.
        weights[k] = (weights[k] < 1e-100 ? 0 : weights[k] * gradient[k]) + getPseudoCount(k);
      }
      normalize(weights);
    }
    return weights;
  }

  /**
   * Clear edges are often few, and maximum likelihood would pull them all to their mean. So distant
   * components get Laplace's count of 1, which falls to 0 toward those that resemble noise.
   */
  private static double getPseudoCount(int component) {
    double distance = Math.abs(component - MAX_MEAN);
    return component == NULL
        ? NULL_PSEUDO_COUNT
        : Math.clamp(distance / MIN_DISTINCT_MEAN - 1, 0, 1);
  }

  private static double[] computeLikelihoods(double zScore) {
    double[] likelihoods = new double[NULL + 1];
    double distance = zScore + MAX_MEAN;
    likelihoods[0] =
        Math.exp(-distance * distance / (2 * OBSERVED_VARIANCE)) / Math.sqrt(OBSERVED_VARIANCE);
    // The ratios of a normal density at consecutive integers form a geometric sequence.
    double ratio = Math.exp((distance - 0.5) / OBSERVED_VARIANCE);
    for (int k = 1; k < NULL; k++) {
      likelihoods[k] = likelihoods[k - 1] * ratio;
      ratio *= RATIO_DECAY;
    }
    likelihoods[NULL] = Math.exp(-zScore * zScore / 2);
    return likelihoods;
  }

  private static double[] computeCensoredLikelihoods(double bound) {
    double[] likelihoods = new double[NULL + 1];
    for (int k = 0; k <= NULL; k++) {
      double mean = k == NULL ? 0 : Math.abs(k - MAX_MEAN);
      double deviation = k == NULL ? 1 : Math.sqrt(OBSERVED_VARIANCE);
      likelihoods[k] =
          StandardNormal.probabilityBelow((bound - mean) / deviation)
              - StandardNormal.probabilityBelow((-bound - mean) / deviation);
    }
    return likelihoods;
  }

  /** Overwrites the likelihoods with the components' posterior probabilities. */
  private double[] computePosterior(double[] likelihoods, boolean oriented) {
    double[] prior = oriented ? weights : symmetricWeights;
    for (int k = 0; k <= NULL; k++) {
      likelihoods[k] *= prior[k];
    }
    normalize(likelihoods);
    return likelihoods;
  }

  private static double computeComponentMean(int component, double zScore) {
    return (component - MAX_MEAN + COMPONENT_VARIANCE * zScore) / OBSERVED_VARIANCE;
  }

  /** Takes weights that sum to 1. */
  private static int drawIndex(double[] weights, RandomGenerator random) {
    double remaining = random.nextDouble();
    int index = 0;
    while (index < weights.length - 1 && remaining >= weights[index]) {
      remaining -= weights[index++];
    }
    return index;
  }

  private static void normalize(double[] values) {
    double total = 0;
    for (double value : values) {
      total += value;
    }
    BatchMath.scale(1 / total, values, values);
  }

  private static double clamp(double zScore) {
    return Math.clamp(zScore, -MAX_Z_SCORE, MAX_Z_SCORE);
  }
}
