package org.bdmrf.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.family.Tail;

/**
 * Holds a family to one declared tail. Far out, a tail shows in the moments: the mean of a bounded
 * statistic nears its bound, and the variance levels off if quadratic but grows if superlinear.
 *
 * @param direction -1 for the lower end, and 1 for the upper
 */
record TailCheck(Family family, int component, int direction, String context) {
  private static final double EXTREME_ETA = 1e4;

  void verify(Tail tail) {
    String what =
        context
            + ", component "
            + component
            + (direction < 0 ? ", lower tail " : ", upper tail ")
            + tail;
    switch (tail) {
      case Tail.Bounded(double statistic) ->
          ContractAssertions.assertClose(
              statistic,
              evaluateAtDistance(EXTREME_ETA).mean(component)[0],
              0.01,
              what + ": far mean");
      case Tail.Linear(double etaLimit) -> {
        double limit = direction * etaLimit;
        assertTrue(
            Double.isFinite(evaluateAtDistance(limit - 0.01).logPartition()[0]),
            what + ": the log-partition must be finite inside the limit");
        assertEquals(
            Double.POSITIVE_INFINITY,
            evaluateAtDistance(limit + 0.01).logPartition()[0],
            what + ": log-partition beyond the limit");
      }
      case Tail.Quadratic _ ->
          assertTrue(computeVarianceRatio(30) < 1.25, what + ": the variance must level off");
      case Tail.Superlinear _ -> {
        assertTrue(computeVarianceRatio(2) > 1.1, what + ": the variance must keep growing");
        assertTrue(
            Double.isFinite(evaluateAtDistance(4).logPartition()[0]),
            what + ": the log-partition must stay finite");
      }
    }
  }

  /** The factor by which the variance changes when the distance is doubled. */
  private double computeVarianceRatio(double distance) {
    return evaluateAtDistance(2 * distance).variance(component)[0]
        / evaluateAtDistance(distance).variance(component)[0];
  }

  /** The moments with this component of eta moved toward this end. */
  private Moments evaluateAtDistance(double distance) {
    double[] eta = FamilyContract.createDefaultEtas(family).getFirst();
    eta[component] = direction * distance;
    return Moments.at(family, eta);
  }
}
