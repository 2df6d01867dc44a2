package org.bdmrf.numerics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;

class LbfgsTest {
  @Test
  void conjugateStepsRecoverTheInverseHessian() {
    // The Hessian is [[2, 1], [1, 3]].
    LbfgsInverseHessian inverse = new LbfgsInverseHessian(double[]::clone);
    inverse.update(new double[] {1, 0}, new double[] {2, 1});
    inverse.update(new double[] {1, -2}, new double[] {0, -5});
    assertThat(inverse.multiply(new double[] {5, 0}))
        .containsExactly(new double[] {3, -1}, within(1e-12));
  }

  @Test
  void findsTheOptimumOfRosenbrocksFunction() {
    LbfgsMaximizer.Objective objective =
        (x, gradient) -> {
          double residual = x[1] - x[0] * x[0];
          gradient[0] = 400 * x[0] * residual + 2 * (1 - x[0]);
          gradient[1] = -200 * residual;
          return -100 * residual * residual - (1 - x[0]) * (1 - x[0]);
        };
    LbfgsMaximizer maximizer = new LbfgsMaximizer(objective, new double[] {1, 1});
    LbfgsMaximizer.Maximum maximum = maximizer.maximize(new double[] {-1.2, 1}, 200);
    assertThat(maximum.converged()).isTrue();
    assertThat(maximum.point()).containsExactly(new double[] {1, 1}, within(1e-4));
    assertThat(maximizer.maximize(new double[] {-1.2, 1}, 2).converged()).isFalse();
  }
}
