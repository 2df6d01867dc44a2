package org.bdmrf.inference.pointer;

import static org.bdmrf.inference.pointer.MixtureStructure.CONSTANT;
import static org.bdmrf.inference.pointer.MixtureStructure.NIL;

import java.util.Arrays;
import org.bdmrf.inference.pointer.MixtureStructure.Effect;
import org.bdmrf.inference.pointer.MixtureStructure.Role;
import org.bdmrf.numerics.Vectors;

/** The parameters from which the optimizer fits a mixture. */
final class StartingValues {
  /** The log odds of each further location against the central one. */
  private static final double LOCATION_LOG_WEIGHT = -2;

  private StartingValues() {}

  /** For a structure that differs a little from a fitted one. */
  static MixtureParameters adapt(
      MixtureFit source, MixtureStructure structure, ChildSample sample) {
    MixtureParameters start = source.parameters();
    double[] intercept = start.get(new Effect(Role.BRANCH, NIL, CONSTANT));
    for (int target : structure.targets()) {
      if (!source.structure().branches().contains(target)) {
        start =
            start
                .with(new Effect(Role.BRANCH, target, CONSTANT), intercept)
                .with(
                    new Effect(Role.BRANCH, target, target),
                    estimateSlopes(source, target, sample));
      }
    }
    for (int target : source.structure().targets()) {
      if (structure.shared().contains(target)) {
        double[] slopes = start.get(new Effect(Role.BRANCH, target, target));
        start = start.with(Effect.ofShared(target), scale(slopes, 0.5));
      }
    }
    return start;
  }

  /**
   * For an additive regression with more branches without slopes, which lie on alternate sides of
   * its intercept.
   *
   * @param strongest the predictor along whose slopes the locations lie
   * @param units by statistic, the change of eta that moves it by about one standard deviation
   */
  static MixtureParameters spreadLocations(
      MixtureFit additive, int locationCount, int strongest, double[] units) {
    MixtureParameters start = additive.parameters();
    double[] intercept = start.get(new Effect(Role.BRANCH, NIL, CONSTANT));
    double[] slopes = Arrays.copyOf(start.get(Effect.ofShared(strongest)), units.length);
    double[] standardized = new double[units.length];
    Arrays.setAll(standardized, k -> units[k] > 0 ? slopes[k] / units[k] : 0);
    double[] shift = scale(slopes, Math.copySign(1 / Vectors.norm(standardized), slopes[0]));
    for (int i = 1; i < locationCount; i++) {
      int side = (i + 1) / 2 * (i % 2 == 0 ? 1 : -1);
      double[] shifted = intercept.clone();
      Vectors.addScaled(shift, side, shifted);
      start =
          start
              .with(new Effect(Role.BRANCH, NIL - i, CONSTANT), shifted)
              .with(
                  new Effect(Role.CONTEXT, NIL - i, CONSTANT), new double[] {LOCATION_LOG_WEIGHT});
    }
    return start;
  }

  /**
   * A new target's slopes: twice its shared ones, as if half of the rows select it, or else as
   * steep as a present target's, in the direction of nil's residuals.
   */
  private static double[] estimateSlopes(MixtureFit source, int target, ChildSample sample) {
    if (source.structure().shared().contains(target)) {
      return scale(source.parameters().get(Effect.ofShared(target)), 2);
    }
    int other = source.structure().targets().getFirst();
    double norm = Vectors.norm(source.parameters().get(new Effect(Role.BRANCH, other, other)));
    double[] gradient = sample.computeGradient(target, source.likelihood().referenceScores[0]);
    return scale(gradient, norm / Vectors.norm(gradient));
  }

  private static double[] scale(double[] vector, double factor) {
    return Arrays.stream(vector).map(entry -> factor * entry).toArray();
  }
}
