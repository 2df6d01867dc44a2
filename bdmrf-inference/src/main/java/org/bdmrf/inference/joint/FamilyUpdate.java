package org.bdmrf.inference.joint;

import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.numerics.BatchMath;
import org.bdmrf.numerics.Vectors;

/**
 * Draws one variable from its family. Under a tilt that draw is a Metropolis proposal. A Gaussian
 * then takes a random-walk step too, which moves where the tilt holds the value far out in a tail.
 */
final class FamilyUpdate implements ColumnUpdate {
  /** In standard deviations. The optimum for a normal density is 2.4, and a tilt narrows it. */
  private static final double RANDOM_WALK_STEP = 2;

  private final TunableEnergy energy;
  private final int variable;
  private final Family family;

  /** Those of the statistic's components, which make up eta, and then those of the tilt. */
  private final List<TunableEnergy.Coefficient> coefficients;

  /** No term may hold the square of the variable's statistic, except beside a function of it. */
  FamilyUpdate(TunableEnergy energy, int variable) {
    this.energy = energy;
    this.variable = variable;
    family = energy.model().family(variable);
    coefficients = energy.groupTerms(variable);
  }

  @Override
  public Runnable open(StateColumns chains, RandomGenerator random) {
    return new Run(chains, random);
  }

  private final class Run implements Runnable {
    private final StateColumns chains;
    private final RandomGenerator random;
    private final double[][] coefficientValues;

    /** The variable's values, its features and its tilt, and their copies before a proposal. */
    private final double[][] columns;

    private final double[][] previous;
    private final double[] tilt;
    private final double[] logRatios;
    private final int[] rejected;

    Run(StateColumns chains, RandomGenerator random) {
      this.chains = chains;
      this.random = random;
      int count = coefficients.size();
      int[] indexes = energy.layout().listColumns(variable);
      columns = new double[indexes.length + 1][];
      double[][] scratch = chains.getScratch(count + columns.length + 2);
      coefficientValues = Arrays.copyOf(scratch, count);
      previous = Arrays.copyOfRange(scratch, count, count + columns.length);
      tilt = scratch[scratch.length - 1];
      logRatios = scratch[scratch.length - 2];
      rejected = new int[chains.size()];
      Arrays.setAll(columns, k -> k < indexes.length ? chains.getColumn(indexes[k]) : tilt);
    }

    @Override
    public void run() {
      for (int k = 0; k < coefficientValues.length; k++) {
        coefficients.get(k).evaluate(chains, coefficientValues[k]);
      }
      if (coefficientValues.length == family.dimension()) {
        drawFromFamily();
        chains.updateFeatures(variable);
        return;
      }
      evaluateTilt();
      saveColumns();
      drawFromFamily();
      Arrays.fill(logRatios, 0);
      acceptOrReject();
      if (family instanceof QuadraticFamily gaussian) {
        saveColumns();
        proposeRandomWalk(gaussian.variance());
        acceptOrReject();
      }
    }

    private void saveColumns() {
      for (int k = 0; k < columns.length; k++) {
        System.arraycopy(columns[k], 0, previous[k], 0, tilt.length);
      }
    }

    /** The log ratios must hold all but the change of the tilt. */
    private void acceptOrReject() {
      chains.updateFeatures(variable);
      evaluateTilt();
      int count = findRejected();
      for (int k = 0; k < columns.length; k++) {
        restoreRejected(previous[k], columns[k], count);
      }
    }

    private void proposeRandomWalk(double variance) {
      double[] values = columns[0];
      double[] eta = coefficientValues[0];
      double deviation = RANDOM_WALK_STEP * Math.sqrt(variance);
      double precision = 1 / variance;
      for (int i = 0; i < values.length; i++) {
        double step = deviation * random.nextGaussian();
        logRatios[i] = step * (eta[i] - precision * (values[i] + step / 2));
        values[i] += step;
      }
    }

    private void drawFromFamily() {
      if (family instanceof QuadraticFamily gaussian) {
        BatchMath.scale(gaussian.variance(), coefficientValues[0], columns[0]);
        GaussianUpdate.addNormalVariates(Math.sqrt(gaussian.variance()), random, columns[0]);
      } else {
        drawValues();
      }
    }

    private void drawValues() {
      double[] values = columns[0];
      double[] eta = new double[family.dimension()];
      for (int i = 0; i < values.length; i++) {
        for (int k = 0; k < eta.length; k++) {
          eta[k] = coefficientValues[k][i];
        }
        values[i] = family.sample(eta, random);
      }
    }

    private void evaluateTilt() {
      energy.evaluateMarginalTerm(variable, chains::getColumn, tilt);
      for (int k = family.dimension(); k < coefficientValues.length; k++) {
        double[] function = chains.multiply(coefficients.get(k).sharedFeatures());
        Vectors.addProduct(function, coefficientValues[k], tilt);
      }
    }

    /** Lists the chains that reject their proposals, and returns their number. */
    private int findRejected() {
      double[] previousTilt = previous[previous.length - 1];
      int count = 0;
      for (int i = 0; i < tilt.length; i++) {
        rejected[count] = i;
        count +=
            Vectors.extractSignBit(
                logRatios[i] + tilt[i] - previousTilt[i] + random.nextExponential());
      }
      return count;
    }

    private void restoreRejected(double[] source, double[] target, int count) {
      for (int i = 0; i < count; i++) {
        target[rejected[i]] = source[rejected[i]];
      }
    }
  }
}
