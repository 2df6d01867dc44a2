package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.function.Range;
import org.bdmrf.inference.assembly.ExpandedTerm;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Repair;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;

/** The model must normalize at every value of the moderators of its higher-order terms. */
final class ModerationConstraint {
  /** The fraction of the largest normalizable weights that a repair keeps. */
  private static final double MAX_WEIGHT_FRACTION = 0.95;

  /** While a term is tested for exemption, the others' common factor is multiplied by this. */
  private static final double TRIAL_FRACTION = 0.85;

  private static final int BISECTION_COUNT = 10;

  private ModerationConstraint() {}

  /**
   * Each term is first limited alone, so that one extreme term does not shrink the others. Those
   * that then normalize beside the others are exempt, the most significant first, and the rest
   * shrink by a common factor.
   */
  static List<Repair> findRepairs(ShrinkableModel model) {
    int pairCount = model.pairwise().terms().size();
    List<Integer> terms =
        IntStream.range(pairCount, model.countTerms())
            .filter(term -> canViolate(model, term))
            .boxed()
            .toList();
    Map<Integer, Double> limits = new HashMap<>();
    terms.forEach(term -> limits.put(term, 1.0));
    if (terms.isEmpty() || isNormalizable(model, limits)) {
      return List.of();
    }
    Map<Integer, Double> zeros = combine(limits, Set.of(), 0);
    for (int term : terms) {
      Map<Integer, Double> alone = new HashMap<>(zeros);
      alone.put(term, 1.0);
      limits.put(term, findCommonFactor(model, alone, Set.of(), 0));
    }
    double trialFactor = TRIAL_FRACTION * findCommonFactor(model, limits, Set.of(), 0);
    Set<Integer> exempt = new HashSet<>();
    for (int term : terms) {
      exempt.add(term);
      if (!isNormalizable(model, combine(limits, exempt, trialFactor))) {
        exempt.remove(term);
      }
    }
    List<Repair> repairs = new ArrayList<>();
    combine(limits, exempt, findCommonFactor(model, limits, exempt, trialFactor))
        .forEach((term, factor) -> {
          if (factor < 1) {
            List<String> variables = model.higherOrder().get(term - pairCount).variables();
            repairs.add(new Repair(variables, List.of(term), factor));
          }
        });
    return List.copyOf(repairs);
  }

  /** Whether a nonzero term acts on a precision, or on a natural parameter that has a limit. */
  private static boolean canViolate(ShrinkableModel model, int term) {
    ExpandedTerm expansion = model.higherOrder().get(term - model.pairwise().terms().size());
    int block = model.graph().blockOf(model.findOwners(term)[0]);
    return expansion.weights().entrySet().stream()
        .anyMatch(
            plain -> plain.getValue() != 0 && canViolate(model.graph(), block, plain.getKey()));
  }

  private static boolean canViolate(BlockGraph graph, int block, List<Member> members) {
    List<Family> families =
        members.stream()
            .filter(member -> member.function() == null)
            .map(member -> graph.indexOf(member.variable()))
            .filter(variable -> graph.blockOf(variable) == block)
            .map(variable -> graph.variable(variable).family())
            .toList();
    return families.stream().filter(family -> !Range.of(family).isBounded()).count() > 1
        || families.stream().anyMatch(DomainConstraint::hasLimit);
  }

  /**
   * The largest factor, up to 1, for the terms that are not exempt.
   *
   * @param feasible a factor that normalizes. 0 need not, since terms can cancel an exempt one
   */
  private static double findCommonFactor(
      ShrinkableModel model, Map<Integer, Double> limits, Set<Integer> exempt, double feasible) {
    if (isNormalizable(model, combine(limits, exempt, 1))) {
      return 1;
    }
    double low = feasible;
    double high = 1;
    for (int i = 0; i < BISECTION_COUNT; i++) {
      double middle = (low + high) / 2;
      if (isNormalizable(model, combine(limits, exempt, middle))) {
        low = middle;
      } else {
        high = middle;
      }
    }
    return low;
  }

  private static Map<Integer, Double> combine(
      Map<Integer, Double> limits, Set<Integer> exempt, double factor) {
    Map<Integer, Double> factors = new TreeMap<>(limits);
    factors.replaceAll((term, limit) -> exempt.contains(term) ? limit : limit * factor);
    return factors;
  }

  private static boolean isNormalizable(ShrinkableModel model, Map<Integer, Double> factors) {
    Model trial =
        model
            .scale(term -> factors.getOrDefault(term, MAX_WEIGHT_FRACTION) / MAX_WEIGHT_FRACTION)
            .toModel();
    return Normalizability.of(trial).answer() == Verdict.Answer.YES;
  }
}
