package org.bdmrf.testkit;

import static org.bdmrf.testkit.ContractAssertions.assertClose;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.bdmrf.data.Column;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.Moments;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Support;
import org.bdmrf.model.Variable;
import org.bdmrf.task.Seeds;
import org.junit.jupiter.api.Test;

/**
 * What every family must satisfy. The support, the statistic and the base measure define the
 * distribution; everything else is checked against sums or integrals over them.
 */
public abstract class FamilyContract {
  private static final double SUM_TOLERANCE = 1e-6;
  private static final double SLOPE_TOLERANCE = 1e-4;
  private static final double SLOPE_STEP = 1e-4;
  private static final double BATCH_TOLERANCE = 1e-9;
  private static final int DRAWS = 40_000;

  /** A right sampler exceeds this once in a million tries (Dvoretzky-Kiefer-Wolfowitz). */
  private static final double DRAW_DISTANCE = 2.7 / Math.sqrt(DRAWS);

  /** For subclasses. */
  protected FamilyContract() {}

  protected abstract FamilyProvider provider();

  /** The sets of options to try. */
  protected List<FamilyOptions> options() {
    return List.of(FamilyOptions.NONE);
  }

  /** The natural parameters to try. By default, five moderate ones inside the declared limits. */
  protected List<double[]> etas(Family family) {
    return createDefaultEtas(family);
  }

  @Test
  public void probabilitiesSumToOne() {
    forEachEta((family, eta, at) ->
        assertClose(
            new Quadrature(family, eta).logTotal(),
            Moments.at(family, eta).logPartition()[0],
            SUM_TOLERANCE,
            at + ": log-partition"));
  }

  @Test
  public void momentsMatchSums() {
    forEachEta((family, eta, at) -> {
      Quadrature exact = new Quadrature(family, eta);
      Moments moments = Moments.at(family, eta);
      for (int k = 0; k < eta.length; k++) {
        int component = k;
        DoubleUnaryOperator statistic = value -> family.statistic(value, component);
        double variance = exact.covariance(statistic, statistic);
        double mean = exact.expectation(statistic);
        assertClose(mean, moments.mean(k)[0], SUM_TOLERANCE, at + ": mean");
        assertClose(variance, moments.variance(k)[0], SUM_TOLERANCE, at + ": variance");
      }
      if (family instanceof ScalarFamily scalar) {
        double mean = exact.expectation(value -> value);
        assertClose(mean, scalar.meanValue(eta[0]), SUM_TOLERANCE, at + ": meanValue");
      }
    });
  }

  @Test
  public void covarianceMatchesSums() {
    RandomGenerator random = Seeds.stream(Seeds.DEFAULT);
    forEachEta((family, eta, at) -> {
      double[] u = random.doubles(eta.length, -1, 1).toArray();
      double[] v = random.doubles(eta.length, -1, 1).toArray();
      double[] result = {Double.NaN};
      family.covariance(Moments.at(family, eta), u, v, result);
      double exact =
          new Quadrature(family, eta)
              .covariance(Quadrature.projection(family, u), Quadrature.projection(family, v));
      assertClose(exact, result[0], SUM_TOLERANCE, at + ": covariance");
    });
  }

  @Test
  public void momentsAreDerivativesOfTheLogPartition() {
    forEachEta((family, eta, at) -> {
      Moments here = Moments.at(family, eta);
      for (int k = 0; k < eta.length; k++) {
        Moments above = Moments.at(family, shiftComponent(eta, k, SLOPE_STEP / 2));
        Moments below = Moments.at(family, shiftComponent(eta, k, -SLOPE_STEP / 2));
        double slope = (above.logPartition()[0] - below.logPartition()[0]) / SLOPE_STEP;
        double curvature = (above.mean(k)[0] - below.mean(k)[0]) / SLOPE_STEP;
        assertClose(slope, here.mean(k)[0], SLOPE_TOLERANCE, at + ": mean as a slope");
        assertClose(curvature, here.variance(k)[0], SLOPE_TOLERANCE, at + ": curvature");
      }
    });
  }

  /** The lengths lie on both sides of the usual vector widths. */
  @Test
  public void batchesMatchSingleRows() {
    for (Family family : families()) {
      for (int rows : new int[] {1, 3, 8, 17, 131}) {
        List<double[]> etas = etas(family);
        Moments batch = new Moments(family.dimension(), rows);
        for (int row = 0; row < rows; row++) {
          for (int k = 0; k < family.dimension(); k++) {
            batch.eta(k)[row] = etas.get(row % etas.size())[k];
          }
        }
        family.evaluate(batch);
        family.evaluate(batch); // The solver reuses a batch, so old results must not matter.
        for (int row = 0; row < rows; row++) {
          assertRow(family, etas.get(row % etas.size()), batch, row);
        }
      }
    }
  }

  @Test
  public void naturalParameterInvertsTheMean() {
    forEachEta((family, eta, at) -> {
      double[] mean = new double[eta.length];
      Arrays.setAll(mean, k -> Moments.at(family, eta).mean(k)[0]);
      Moments again = Moments.at(family, family.naturalParameter(mean));
      for (int k = 0; k < eta.length; k++) {
        assertClose(mean[k], again.mean(k)[0], SUM_TOLERANCE, at + ": mean after inversion");
      }
    });
  }

  @Test
  public void drawsFollowTheDistribution() {
    forEachEta((family, eta, at) -> {
      double[] draws = draws(family, eta, DRAWS);
      assertTrue(
          Arrays.stream(draws).allMatch(family.support()::contains),
          at + ": a draw is outside the support");
      assertEquals(
          0,
          new Quadrature(family, eta).distanceTo(draws),
          DRAW_DISTANCE,
          at + ": distance of the draws from the distribution function");
      assertArrayEquals(
          Arrays.copyOf(draws, 100), draws(family, eta, 100), at + ": draws of the same seed");
    });
  }

  @Test
  public void tailsAreAsDeclared() {
    for (Family family : families()) {
      assertEquals(family.tails(), family.tails(0), describe(family) + ": tails() and tails(0)");
      for (int k = 0; k < family.dimension(); k++) {
        new TailCheck(family, k, -1, describe(family)).verify(family.tails(k).lower());
        new TailCheck(family, k, 1, describe(family)).verify(family.tails(k).upper());
      }
    }
  }

  @Test
  public void pointPredictionsLieWithinTheRangeOfValues() {
    forEachEta((family, eta, at) ->
        family
            .predictValue(eta)
            .ifPresent(prediction ->
                assertTrue(
                    family.support() instanceof Support.Counts(double maximum)
                        ? prediction >= 0 && prediction <= maximum
                        : family.support().contains(prediction),
                    at + ": predictValue is " + prediction)));
  }

  /** A model file keeps only the name and the options, and a cluster gets a serialized copy. */
  @Test
  public void survivesSavingAndSerialization() {
    ContractAssertions.assertWellNamed(provider());
    forEachEta((family, eta, at) -> {
      assertEquals(provider().name(), family.name(), "the family's name");
      assertTrue(
          provider().optionNames().containsAll(family.options().values().keySet()),
          at + ": optionNames() must list every option");
      Moments original = Moments.at(family, eta);
      Family rebuilt = provider().create(family.options());
      assertEquals(family.levels(), rebuilt.levels(), at + ": levels after saving");
      assertRow(rebuilt, eta, original, 0);
      assertRow(ContractAssertions.serializedCopy(family, Family.class), eta, original, 0);
    });
  }

  /** Options that a fit is not given must come from the column. */
  @Test
  public void estimatesAFamilyForItsOwnDraws() {
    forEachEta((family, eta, at) -> {
      Column column = new Variable("x", family).decode(draws(family, eta, 200));
      ColumnProfile profile = new ColumnProfile(column, ColumnProfile.Kind.UNKNOWN);
      Family estimated = provider().estimate(profile, FamilyOptions.NONE);
      double[] values = new Variable("x", estimated).encode(column);
      double[] mean = new double[estimated.dimension()];
      for (double value : values) {
        Arrays.setAll(mean, k -> mean[k] + estimated.statistic(value, k) / values.length);
      }
      Moments start = Moments.at(estimated, estimated.naturalParameter(mean));
      assertTrue(Double.isFinite(start.logPartition()[0]), at + ": a fit needs a finite start");
    });
  }

  static List<double[]> createDefaultEtas(Family family) {

    double[] positions = {0, -1.5, -0.3, 0.7, 2};
    List<double[]> etas = new ArrayList<>();
    for (int first = 0; first < positions.length; first++) {
      double[] eta = new double[family.dimension()];
      for (int k = 0; k < eta.length; k++) {
        eta[k] =
            mapIntoRange(
                family.tails(k).lowestEta(),
                family.tails(k).highestEta(),
                positions[(first + k) % positions.length]);
      }
      etas.add(eta);
    }
    return etas;
  }

  /** Maps the real line into an open range. */
  private static double mapIntoRange(double low, double high, double position) {
    if (Double.isInfinite(low)) {
      return Double.isInfinite(high) ? position : high - Math.exp(-position);
    }
    return low
        + (Double.isInfinite(high) ? Math.exp(position) : (high - low) / (1 + Math.exp(-position)));
  }

  private static void assertRow(Family family, double[] eta, Moments batch, int row) {
    String at = describe(family, eta) + ", row " + row + " of " + batch.rows();
    Moments single = Moments.at(family, eta);
    if (family instanceof ScalarFamily scalar) {
      single.logPartition()[0] = scalar.logPartition(eta[0]);
      single.mean(0)[0] = scalar.mean(eta[0]);
      single.variance(0)[0] = scalar.variance(eta[0]);
    }
    assertClose(
        single.logPartition()[0],
        batch.logPartition()[row],
        BATCH_TOLERANCE,
        at + ": log-partition");
    for (int k = 0; k < eta.length; k++) {
      assertEquals(eta[k], batch.eta(k)[row], at + ": eta after the call");
      assertClose(single.mean(k)[0], batch.mean(k)[row], BATCH_TOLERANCE, at + ": mean");
      assertClose(
          single.variance(k)[0], batch.variance(k)[row], BATCH_TOLERANCE, at + ": variance");
    }
  }

  private static double[] draws(Family family, double[] eta, int count) {
    RandomGenerator random = Seeds.stream(Seeds.DEFAULT);
    double[] draws = new double[count];
    Arrays.setAll(draws, _ -> family.sample(eta, random));
    return draws;
  }

  private static double[] shiftComponent(double[] eta, int component, double step) {
    double[] shiftComponent = eta.clone();
    shiftComponent[component] += step;
    return shiftComponent;
  }

  private static String describe(Family family) {
    return family.name() + family.options().values();
  }

  private static String describe(Family family, double[] eta) {
    return describe(family) + " at eta " + Arrays.toString(eta);
  }

  private List<Family> families() {
    return options().stream().map(provider()::create).toList();
  }

  private void forEachEta(Check check) {
    for (Family family : families()) {
      for (double[] eta : etas(family)) {
        check.run(family, eta, describe(family, eta));
      }
    }
  }

  private interface Check {
    void run(Family family, double[] eta, String description);
  }
}
