package org.bdmrf.family;

import java.io.Serializable;
import java.util.List;
import java.util.OptionalDouble;
import java.util.random.RandomGenerator;

/**
 * An immutable exponential family with density exp(eta · T(x) + log h(x) - A(eta)): Yang's equation
 * 4. Most plugins implement {@link ScalarFamily}.
 *
 * <p>A value is a number. In a family with {@link #levels}, it is the index of a level.
 */
public interface Family extends Serializable {
  /** The name of the provider that builds this family. */
  String name();

  /** The options from which the provider builds this family again. */
  default FamilyOptions options() {
    return FamilyOptions.NONE;
  }

  /** The number of components in T and in eta. */
  int dimension();

  /** The names of the values, or nothing if the values are plain numbers. */
  default List<String> levels() {
    return List.of();
  }

  Support support();

  /** One component of T(value). */
  double statistic(double value, int component);

  double logBaseMeasure(double value);

  /** The tails of T's first component and, unless {@link #tails(int)} is overridden, of all. */
  Tails tails();

  /** How one component of T behaves at its two ends. Its sign limits follow from this alone. */
  default Tails tails(int component) {
    return tails();
  }

  /**
   * The point prediction at eta, such as the circular mean of an angle. If it is empty, the
   * prediction is the arithmetic mean of the value.
   */
  default OptionalDouble predictValue(double[] eta) {
    return OptionalDouble.empty();
  }

  /** For an angle, the distance between two numbers that are the same value. Errors wrap at it. */
  default OptionalDouble period() {
    return OptionalDouble.empty();
  }

  /**
   * The hot call: fills the log-partition, mean and variance of each row of the batch from its eta.
   * Outside the natural domain the log-partition is positive infinity.
   */
  void evaluate(Moments batch);

  /** Writes Cov(u · T, v · T) for each row of an evaluated batch. */
  void covariance(Moments batch, double[] u, double[] v, double[] result);

  /** A finite eta at which T has the given mean, or nearly so if that mean is at an extreme. */
  double[] naturalParameter(double[] mean);

  double sample(double[] eta, RandomGenerator random);

  /** Whether eta is the log of a rate, so that an exposure's logarithm adds to it unchanged. */
  default boolean hasLogRate() {
    return false;
  }
}
