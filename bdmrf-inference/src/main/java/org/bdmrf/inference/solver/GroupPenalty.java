package org.bdmrf.inference.solver;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.estimation.SignCone;
import org.bdmrf.family.Signs;
import org.bdmrf.numerics.Vectors;

/** The penalty and the sign limits of each group of a working set. */
final class GroupPenalty {
  private final WorkingSet set;
  private int describedCount;
  private double[] lambdaWeights = new double[0];
  private double[] muWeights = new double[0];

  /** For each group, the cost of a unit of norm. */
  double[] thresholds = new double[0];

  /** For each group, the bounds on its coefficients. */
  double[] lowerBounds = new double[0];

  double[] upperBounds = new double[0];

  /** For each group, the limits on its block of coefficients, if it has any. */
  private final List<Optional<SignCone>> cones = new ArrayList<>();

  GroupPenalty(WorkingSet set) {
    this.set = set;
  }

  /** Brings the groups up to date with the set and the penalty. */
  void update(Penalty penalty) {
    if (thresholds.length < set.groups) {
      int capacity = set.predictors.length;
      lambdaWeights = Arrays.copyOf(lambdaWeights, capacity);
      muWeights = Arrays.copyOf(muWeights, capacity);
      thresholds = Arrays.copyOf(thresholds, capacity);
      lowerBounds = Arrays.copyOf(lowerBounds, capacity);
      upperBounds = Arrays.copyOf(upperBounds, capacity);
    }
    for (; describedCount < set.groups; describedCount++) {
      describe(describedCount);
    }
    for (int group = 0; group < set.groups; group++) {
      thresholds[group] = lambdaWeights[group] * penalty.lambda() + muWeights[group] * penalty.mu();
    }
  }

  /** Moves a group's block, which starts at an index, to the nearest one within its sign limits. */
  void project(int group, double[] coefficients, int start) {
    SignCone cone = cones.get(group).orElse(null);
    if (cone != null) {
      cone.project(coefficients, start);
    }
  }

  double value(double[] coefficients) {
    double total = 0;
    for (int group = 0; group < set.groups; group++) {
      total += thresholds[group] * norm(coefficients, group);
    }
    return total;
  }

  /** The largest distance of any group from its optimality condition. */
  double violation() {
    return violationUpTo(set.scores, Double.POSITIVE_INFINITY);
  }

  boolean isOptimal(double[] scores, double tolerance) {
    return violationUpTo(scores, tolerance) <= tolerance;
  }

  private double violationUpTo(double[] scores, double threshold) {
    double maximum = 0;
    for (int group = 0; group < set.groups && maximum <= threshold; group++) {
      int start = set.starts[group];
      double violation =
          set.starts[group + 1] == start + 1
              ? scalarViolation(scores[start], group, start)
              : blockViolation(scores, group);
      if (violation > maximum) {
        maximum = violation;
      }
    }
    return maximum;
  }

  private double scalarViolation(double score, int group, int index) {
    double coefficient = set.coefficients[index];
    if (coefficient != 0) {
      return Math.abs(score - Math.copySign(thresholds[group], coefficient));
    }
    boolean blocked = (score > 0 ? upperBounds[group] : lowerBounds[group]) == 0;
    return blocked ? 0 : Math.abs(score) - thresholds[group];
  }

  /** The length of a proximal gradient step of size 1, which is 0 exactly at the optimum. */
  private double computeConeViolation(double[] scores, int group) {
    int start = set.starts[group];
    double[] block = new double[set.starts[group + 1] - start];
    Arrays.setAll(block, i -> set.coefficients[start + i] + scores[start + i]);
    project(group, block, 0);
    double norm = Vectors.norm(block);
    double scale = norm > thresholds[group] ? 1 - thresholds[group] / norm : 0;
    Arrays.setAll(block, i -> scale * block[i] - set.coefficients[start + i]);
    return Vectors.norm(block);
  }

  private double blockViolation(double[] scores, int group) {
    if (cones.get(group).isPresent()) {
      return computeConeViolation(scores, group);
    }
    double norm = norm(set.coefficients, group);
    if (norm == 0) {
      return norm(scores, group) - thresholds[group];
    }
    double maximum = 0;
    for (int i = set.starts[group]; i < set.starts[group + 1]; i++) {
      maximum =
          Math.max(maximum, Math.abs(scores[i] - thresholds[group] * set.coefficients[i] / norm));
    }
    return maximum;
  }

  private double norm(double[] values, int group) {
    return Vectors.norm(values, set.starts[group], set.starts[group + 1]);
  }

  private void describe(int group) {
    Candidates candidates = set.design.candidates();
    int predictor = set.predictors[group];
    Signs signs = group == 0 ? Signs.ANY : set.design.signs(set.node, predictor);
    cones.add(group == 0 ? Optional.empty() : set.design.findSignCone(set.node, predictor));
    lowerBounds[group] = signs.allows(-1) ? Double.NEGATIVE_INFINITY : 0;
    upperBounds[group] = signs.allows(1) ? Double.POSITIVE_INFINITY : 0;
    if (group > 0 && !candidates.isRequired(set.node, predictor)) {
      double[] weights = candidates.isDirected(set.node, predictor) ? muWeights : lambdaWeights;
      weights[group] = Math.sqrt(set.starts[group + 1] - set.starts[group]);
    }
  }
}
