package org.bdmrf.inference.solver;

import java.util.Arrays;
import org.bdmrf.numerics.RegularizedCholesky;
import org.jspecify.annotations.Nullable;

/** The tests of a refit's own predictors. Each one's index is its group in the working set. */
final class WaldTests implements QuadraticTests {
  private final Refit.Optimum optimum;
  private final WorkingSet set;

  /** By group, the factored covariance of its estimates, once requested. */
  private final @Nullable RegularizedCholesky[] covariances;

  WaldTests(Refit.Optimum optimum) {
    this.optimum = optimum;
    set = optimum.set();
    covariances = new RegularizedCholesky[set.groups];
  }

  /** Half bᵀ V⁻¹ b. */
  @Override
  public double computeGain(int group) {
    double[] estimate = new double[countParameters(group)];
    for (int i = 0; i < estimate.length; i++) {
      estimate[i] = getDirection(group, i);
    }
    return factorCovariance(group).computeInverseQuadraticForm(estimate) / 2;
  }

  @Override
  public double computeTolerance(int group) {
    int first = set.starts[group];
    return factorCovariance(group).computeInverseSubmatrix(new int[] {0})[0][0]
        / set.hessian[first][first];
  }

  @Override
  public double getDirection(int group, int parameter) {
    int index = set.starts[group] + parameter;
    return set.coefficients[index] + optimum.step()[index];
  }

  @Override
  public SparseCoefficients computeEffect(int group) {
    double[] coefficients =
        Arrays.copyOfRange(set.coefficients, set.starts[group], set.starts[group + 1]);
    double[] nullScores = new double[set.size()];
    System.arraycopy(
        factorCovariance(group).solve(coefficients),
        0,
        nullScores,
        set.starts[group],
        coefficients.length);
    return new SparseCoefficients(
        Arrays.copyOf(set.columns, set.slots), optimum.information().solve(nullScores), set.width);
  }

  @Override
  public WorkingSet createAlternative(int group) {
    return set.without(group);
  }

  private RegularizedCholesky factorCovariance(int group) {
    RegularizedCholesky covariance = covariances[group];
    if (covariance == null) {
      int[] parameters = new int[countParameters(group)];
      for (int i = 0; i < parameters.length; i++) {
        parameters[i] = set.starts[group] + i;
      }
      covariance =
          new RegularizedCholesky(optimum.information().computeInverseSubmatrix(parameters));
      covariances[group] = covariance;
    }
    return covariance;
  }

  private int countParameters(int group) {
    return set.starts[group + 1] - set.starts[group];
  }
}
