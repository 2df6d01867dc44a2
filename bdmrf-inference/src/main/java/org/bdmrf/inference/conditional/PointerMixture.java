package org.bdmrf.inference.conditional;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.family.Family;
import org.bdmrf.family.Moments;
import org.bdmrf.model.Pointer;
import org.bdmrf.numerics.LogWeights;

/**
 * The conditional of a child that has a {@link Pointer}: a mixture of plain conditionals, one for
 * each target. Given the neighbors, a target's probability is proportional to its prior probability
 * times exp(A(eta) - A(reference eta)).
 */
public final class PointerMixture implements Serializable {

  private final Family family;
  private final int firstFeature;
  private final List<NodeConditional> branches = new ArrayList<>();
  private final List<Polynomial> logWeights = new ArrayList<>();

  /** The child's conditional without its pointer. */
  private final NodeConditional base;

  /** By target and component. */
  private final Polynomial[][] referenceEtas;

  PointerMixture(Factorization model, int child, ResolvedPointer resolved) {
    Pointer pointer = resolved.pointer();
    family = model.family(child);
    firstFeature = model.firstFeature(child);
    double[] intercept = model.model().intercepts().get(child);
    base = new NodeConditional(model, child, intercept, model.termsOf(child), null);
    referenceEtas = new Polynomial[pointer.targets().size()][family.dimension()];
    for (int target = 0; target < referenceEtas.length; target++) {
      for (int component = 0; component < family.dimension(); component++) {
        referenceEtas[target][component] =
            new Polynomial(0, resolved.listReferenceSummands(model, target, component));
      }
      branches.add(
          new NodeConditional(
              model,
              child,
              resolved.getIntercept(model, target),
              resolved.getTerms(model, target),
              null));
      logWeights.add(
          new Polynomial(
              pointer.targets().get(target).logWeight(), resolved.contexts().get(target)));
    }
  }

  /** The child's conditional given each target. */
  public List<NodeConditional> branches() {
    return branches;
  }

  /** The targets' log probabilities given the parents and the neighbors, but not the child. */
  public double[] computeLogPriors(ModelState state) {
    double[] logs = computeLogFactors(state);
    for (int target = 0; target < logs.length; target++) {
      logs[target] += computeLogPartition(branches.get(target).evaluateEta(state));
    }
    return normalizeLogs(logs);
  }

  /** The mean of each component of the child's statistic. */
  public double[] computeMeans(ModelState state) {
    double[] logPriors = computeLogPriors(state);
    double[] means = new double[family.dimension()];
    for (int target = 0; target < logPriors.length; target++) {
      Moments moments = Moments.at(family, branches.get(target).evaluateEta(state));
      for (int component = 0; component < means.length; component++) {
        means[component] += Math.exp(logPriors[target]) * moments.mean(component)[0];
      }
    }
    return means;
  }

  /** Draws a target, and then the child's value. */
  double drawValue(ModelState state, RandomGenerator random) {
    int target = LogWeights.draw(computeLogPriors(state), branches.size(), random);
    return family.sample(branches.get(target).evaluateEta(state), random);
  }

  /** The log density of the child's current value, summed over the targets. */
  double logProbability(ModelState state) {
    return LogWeights.normalize(computeLogJoints(state));
  }

  /** By target, its log prior plus the log density of the child's current value. */
  public double[] computeLogJoints(ModelState state) {
    double[] logs = computeLogPriors(state);
    for (int target = 0; target < logs.length; target++) {
      logs[target] += branches.get(target).logProbability(state);
    }
    return logs;
  }

  /** What the pointer adds to the log density of the child's block, beside the model's terms. */
  double computeLogPotential(ModelState state) {
    double[] logs = computeLogFactors(state);
    double[] baseEta = base.evaluateEta(state);
    for (int target = 0; target < logs.length; target++) {
      double[] eta = branches.get(target).evaluateEta(state);
      for (int component = 0; component < eta.length; component++) {
        logs[target] +=
            (eta[component] - baseEta[component]) * state.features()[firstFeature + component];
      }
    }
    return LogWeights.normalize(logs);
  }

  /** For each target, log p - A(reference eta). */
  private double[] computeLogFactors(ModelState state) {
    double[] logs = new double[branches.size()];
    Arrays.setAll(logs, target -> logWeights.get(target).evaluate(state.features()));
    normalizeLogs(logs);
    for (int target = 0; target < logs.length; target++) {
      double[] reference = new double[family.dimension()];
      for (int component = 0; component < reference.length; component++) {
        reference[component] = referenceEtas[target][component].evaluate(state.features());
      }
      logs[target] -= computeLogPartition(reference);
    }
    return logs;
  }

  private double computeLogPartition(double[] eta) {
    return Moments.at(family, eta).logPartition()[0];
  }

  private static double[] normalizeLogs(double[] logs) {
    double logTotal = LogWeights.normalize(logs.clone());
    Arrays.setAll(logs, i -> logs[i] - logTotal);
    return logs;
  }
}
