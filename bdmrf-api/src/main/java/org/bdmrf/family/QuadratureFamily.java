package org.bdmrf.family;

import java.util.OptionalDouble;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * A family on an interval with two bounded statistics and h(x) = 1, of which a plugin states only
 * the statistics. All else follows by the midpoint rule. Its error falls exponentially with the
 * number of nodes if the density is periodic, or vanishes at both ends, as a function of the
 * position.
 */
public abstract class QuadratureFamily implements Family {
  /** A node whose log weight is this far below the largest adds less than 2e-11 to a sum. */
  private static final double MAX_LOG_RATIO = 25;

  private static final int MAX_ITERATIONS = 200;

  /** The error at which a mean is matched. */
  private static final double TOLERANCE = 1e-7;

  /** By node. */
  private record Grid(double[] values, double[] logWidths, double[] first, double[] second) {
    double computeLogWeight(int node, double firstEta, double secondEta) {
      return logWidths[node] + firstEta * first[node] + secondEta * second[node];
    }
  }

  private record Integrals(
      double logPartition,
      double meanValue,
      double firstMean,
      double secondMean,
      double firstVariance,
      double secondVariance,
      double covariance) {}

  private final Support.Interval support;
  private final int nodeCount;

  /** Racing threads may each make one; its fields are final, and all are equal. */
  private transient @Nullable Grid grid;

  /** Takes enough nodes for one in each standard deviation of the narrowest distribution. */
  protected QuadratureFamily(double low, double high, int nodeCount) {
    support = new Support.Interval(low, high, true);
    this.nodeCount = nodeCount;
  }

  /** The value at a position from 0 to 1, in which the nodes are evenly spaced. */
  protected double computeValue(double position) {
    return support.low() + position * (support.high() - support.low());
  }

  /** The derivative of {@link #computeValue}. */
  protected double computeSlope(double position) {
    return support.high() - support.low();
  }

  /** The distance between the nodes that a sum needs at eta. */
  protected int chooseStride(double firstEta, double secondEta) {
    return 1;
  }

  @Override
  public final int dimension() {
    return 2;
  }

  @Override
  public final Support support() {
    return support;
  }

  @Override
  public final double logBaseMeasure(double value) {
    return 0;
  }

  @Override
  public OptionalDouble predictValue(double[] eta) {
    return OptionalDouble.of(integrate(eta[0], eta[1]).meanValue());
  }

  @Override
  public final void evaluate(Moments batch) {
    for (int row = 0; row < batch.rows(); row++) {
      Integrals integrals = integrate(batch.eta(0)[row], batch.eta(1)[row]);
      batch.logPartition()[row] = integrals.logPartition();
      batch.mean(0)[row] = integrals.firstMean();
      batch.mean(1)[row] = integrals.secondMean();
      batch.variance(0)[row] = integrals.firstVariance();
      batch.variance(1)[row] = integrals.secondVariance();
    }
  }

  @Override
  public final void covariance(Moments batch, double[] u, double[] v, double[] result) {
    double cross = u[0] * v[1] + u[1] * v[0];
    for (int row = 0; row < batch.rows(); row++) {
      result[row] =
          u[0] * v[0] * batch.variance(0)[row]
              + u[1] * v[1] * batch.variance(1)[row]
              + (cross == 0
                  ? 0
                  : cross * integrate(batch.eta(0)[row], batch.eta(1)[row]).covariance());
    }
  }

  /**
   * Minimizes A(eta) - eta · mean by Levenberg and Marquardt's method. A mean at an extreme has no
   * minimum, so the result is the iterate that came nearest to it.
   */
  @Override
  public final double[] naturalParameter(double[] mean) {
    double[] eta = new double[2];
    Integrals at = integrate(0, 0);
    double damping = 1;
    double[] nearest = eta;
    double minError = Double.POSITIVE_INFINITY;
    for (int iteration = 0; iteration < MAX_ITERATIONS && minError > TOLERANCE; iteration++) {
      double firstError = mean[0] - at.firstMean();
      double secondError = mean[1] - at.secondMean();
      double ridge = damping * (at.firstVariance() + at.secondVariance());
      double firstVariance = at.firstVariance() + ridge;
      double secondVariance = at.secondVariance() + ridge;
      double determinant = firstVariance * secondVariance - at.covariance() * at.covariance();
      double first = (secondVariance * firstError - at.covariance() * secondError) / determinant;
      double second = (firstVariance * secondError - at.covariance() * firstError) / determinant;
      double error = Math.hypot(firstError, secondError);
      nearest = error < minError ? eta : nearest;
      minError = Math.min(minError, error);
      Integrals next = integrate(eta[0] + first, eta[1] + second);
      boolean improves =
          next.logPartition() - at.logPartition() < first * mean[0] + second * mean[1];
      damping *= improves ? 0.2 : 10;
      if (improves) {
        eta = new double[] {eta[0] + first, eta[1] + second};
        at = next;
      }
    }
    return nearest;
  }

  /** Inverts the distribution function, with a constant density around each node. */
  @Override
  public double sample(double[] eta, RandomGenerator random) {
    Grid nodes = getGrid();
    double remaining = random.nextDouble();
    double logPartition = integrate(eta[0], eta[1]).logPartition();
    // A constant density over a third of a sum's step adds under 0.5% to the variance.
    int stride = Math.max(1, chooseStride(eta[0], eta[1]) / 3);
    int chosen = 0;
    for (int node = stride / 2; remaining >= 0 && node < nodeCount; node += stride) {
      double logProbability = nodes.computeLogWeight(node, eta[0], eta[1]) - logPartition;
      if (logProbability > -MAX_LOG_RATIO) {
        remaining -= stride * Math.exp(logProbability);
        chosen = node;
      }
    }
    double position = (chosen + 0.5 + stride * (random.nextDouble() - 0.5)) / nodeCount;
    return computeValue(Math.min(position, 1));
  }

  /** Sums about the likeliest node, so that nothing overflows and a small variance keeps digits. */
  private Integrals integrate(double firstEta, double secondEta) {
    Grid nodes = getGrid();
    int stride = chooseStride(firstEta, secondEta);
    int mode = 0;
    double peak = Double.NEGATIVE_INFINITY;
    for (int node = 0; node < nodeCount; node += stride) {
      double logWeight = nodes.computeLogWeight(node, firstEta, secondEta);
      if (logWeight > peak) {
        peak = logWeight;
        mode = node;
      }
    }
    double total = 0;
    double value = 0;
    double first = 0;
    double second = 0;
    double firstSquare = 0;
    double secondSquare = 0;
    double product = 0;
    for (int node = 0; node < nodeCount; node += stride) {
      double logRatio = nodes.computeLogWeight(node, firstEta, secondEta) - peak;
      if (logRatio > -MAX_LOG_RATIO) {
        double weight = Math.exp(logRatio);
        double firstDistance = nodes.first()[node] - nodes.first()[mode];
        double secondDistance = nodes.second()[node] - nodes.second()[mode];
        total += weight;
        value += weight * nodes.values()[node];
        first += weight * firstDistance;
        second += weight * secondDistance;
        firstSquare += weight * firstDistance * firstDistance;
        secondSquare += weight * secondDistance * secondDistance;
        product += weight * firstDistance * secondDistance;
      }
    }
    first /= total;
    second /= total;
    return new Integrals(
        peak + Math.log(total * stride),
        value / total,
        nodes.first()[mode] + first,
        nodes.second()[mode] + second,
        firstSquare / total - first * first,
        secondSquare / total - second * second,
        product / total - first * second);
  }

  private Grid getGrid() {
    Grid known = grid;
    if (known == null) {
      double[][] columns = new double[4][nodeCount];
      for (int node = 0; node < nodeCount; node++) {
        double position = (node + 0.5) / nodeCount;
        double value = computeValue(position);
        columns[0][node] = value;
        columns[1][node] = Math.log(computeSlope(position) / nodeCount);
        columns[2][node] = statistic(value, 0);
        columns[3][node] = statistic(value, 1);
      }
      known = new Grid(columns[0], columns[1], columns[2], columns[3]);
      grid = known;
    }
    return known;
  }
}
