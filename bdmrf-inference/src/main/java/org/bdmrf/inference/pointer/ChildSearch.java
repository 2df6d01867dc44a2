package org.bdmrf.inference.pointer;

import static org.bdmrf.inference.pointer.MixtureStructure.NIL;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.estimation.Design;
import org.bdmrf.inference.pointer.MixtureStructure.Effect;
import org.bdmrf.inference.pointer.MixtureStructure.Role;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.numerics.Vectors;

/**
 * Finds one child's best pointer by a local search on the extended BIC, which starts from its
 * selected edges, and tests it against a flexible additive regression.
 */
final class ChildSearch {
  /** The targets that the search starts with. It can add more. */
  private static final int MAX_INITIAL_TARGETS = 4;

  /** In log-likelihood: far below the 3 or so that the BIC charges for a parameter. */
  private static final double SEARCH_TOLERANCE = 0.01;

  /**
   * What one child's search starts from.
   *
   * @param predictors those of its selected regression, covariates included
   * @param curved the variables with which it has a curved link
   * @param rate the false discovery rate, above which a p-value cannot pass
   */
  record Request(
      int child,
      List<Integer> candidates,
      List<Integer> predictors,
      List<Integer> curved,
      double rate)
      implements Serializable {}

  /**
   * A child's best pointer.
   *
   * @param pValue of its gain over the additive regression
   * @param newTargets those that had no edge, each with the p-value of its own gain
   */
  record Result(
      int child,
      MixtureStructure structure,
      MixtureParameters parameters,
      double pValue,
      Map<Integer, Double> newTargets)
      implements Serializable {}

  private final Request request;
  private final NodewiseProblem problem;
  private final Design design;
  private final ChildSample sample;
  private final MixtureRegression regression;
  private final MixtureCriteria criteria;

  /** The parents that are no candidates. */
  private final List<Integer> contextCandidates;

  ChildSearch(NodewiseProblem problem, Request request) {
    this.request = request;
    this.problem = problem;
    design = problem.design();
    int child = request.child();
    sample = new ChildSample(problem, child);
    regression = new MixtureRegression(sample, design.family(child), new double[0][]);
    contextCandidates =
        IntStream.range(0, child)
            .filter(other -> isParent(other) && design.candidates().isOpen(child, other))
            .filter(other -> design.width(other) > 0 && !request.candidates().contains(other))
            .boxed()
            .toList();
    criteria = new MixtureCriteria(design, sample, request, contextCandidates);
  }

  /** Empty if no pointer improves on the additive regression at the request's rate. */
  Optional<Result> run() {
    MixtureStructure structure =
        new MixtureStructure(
            List.of(NIL),
            request.predictors().stream().filter(this::isParent).toList(),
            request.predictors().stream().filter(predictor -> !isParent(predictor)).toList(),
            List.of(),
            List.of());
    if (structure.shared().stream().noneMatch(request.candidates()::contains)) {
      return Optional.empty();
    }
    MixtureFit additive = fit(structure, regression.createMarginalParameters());
    MixtureFit best = improve(fitInitialPointer(additive), this::listPointerMoves);
    Map<Integer, Double> newTargets = new HashMap<>();
    best = retainSignificantTargets(best, newTargets);
    if (best.structure().targets().isEmpty()
        || criteria.computeScore(best) <= criteria.computeScore(additive)) {
      return Optional.empty();
    }
    double pValue = criteria.testGain(best, fitFlexibleAdditive(additive, best.structure()));
    if (!(pValue <= request.rate()) || !isEstimable(best.structure())) {
      return Optional.empty();
    }
    best = improve(best, this::listEdgeRemovals);
    return Optional.of(
        new Result(request.child(), best.structure(), best.parameters(), pValue, newTargets));
  }

  /**
   * The BIC trusts the family, so it takes any candidate for a branch that absorbs skewness or a
   * heavy tail. Each target must therefore beat a branch without a slope.
   *
   * @param newTargets receives the p-values of those that pass and had no edge
   */
  private MixtureFit retainSignificantTargets(MixtureFit start, Map<Integer, Double> newTargets) {
    MixtureFit best = start;
    for (int target : sortTargets(start)) {
      MixtureStructure reduced = best.structure().without(target);
      MixtureFit flat =
          fit(reduced.withBranch(NIL - 1), best.parameters().copyBranch(target, NIL - 1));
      double pValue = criteria.testGain(best, flat);
      boolean hasEdge = request.predictors().contains(target);
      if (!(pValue <= request.rate())) {
        best = fitNeighboring(best, hasEdge ? reduced.withShared(target) : reduced);
      } else if (!hasEdge) {
        newTargets.put(target, pValue);
      }
    }
    return best;
  }

  /** By ascending probability. */
  private List<Integer> sortTargets(MixtureFit fit) {
    return fit.structure().targets().stream()
        .sorted(Comparator.comparingDouble(target -> sample.computeMean(fit.getPosteriors(target))))
        .toList();
  }

  /** Makes targets of the strongest candidates in the additive regression. */
  private MixtureFit fitInitialPointer(MixtureFit additive) {
    MixtureStructure structure = additive.structure();
    List<Integer> targets =
        listSharedCandidates(additive).stream().limit(MAX_INITIAL_TARGETS).toList();
    for (int target : targets) {
      structure = structure.withBranch(target);
    }
    return fitNeighboring(additive, structure);
  }

  /** The candidates that a regression has in every branch, the strongest first. */
  private List<Integer> listSharedCandidates(MixtureFit fit) {
    return fit.structure().shared().stream()
        .filter(request.candidates()::contains)
        .sorted(
            Comparator.comparingDouble(
                predictor -> -Vectors.norm(fit.parameters().get(Effect.ofShared(predictor)))))
        .toList();
  }

  /** Takes each move that raises the score, until none does. No structure is fitted twice. */
  private MixtureFit improve(MixtureFit start, Function<MixtureFit, List<MixtureStructure>> moves) {
    Set<MixtureStructure> visited = new HashSet<>(Set.of(start.structure()));
    MixtureFit best = start;
    for (boolean improved = true; improved && !best.structure().targets().isEmpty(); ) {
      MixtureFit current = best;
      Optional<MixtureFit> better =
          moves.apply(current).stream()
              .filter(visited::add)
              .map(structure -> fitNeighboring(current, structure))
              .filter(fit -> criteria.computeScore(fit) > criteria.computeScore(current))
              .findFirst();
      improved = better.isPresent();
      best = better.orElse(current);
    }
    return best;
  }

  /** Changes of the context and of the candidates' roles, the likeliest gains first. */
  private List<MixtureStructure> listPointerMoves(MixtureFit fit) {
    MixtureStructure structure = fit.structure();
    MixtureLikelihood likelihood = fit.likelihood();
    List<MixtureStructure> moves = new ArrayList<>();
    findStrongest(contextCandidates, structure.context(), likelihood.logWeightScores)
        .ifPresent(predictor -> moves.add(structure.withContext(predictor)));
    List<Integer> targets = sortTargets(fit);
    targets.stream().filter(this::isRemovable).forEach(t -> moves.add(structure.without(t)));
    targets.stream()
        .filter(request.predictors()::contains)
        .forEach(target -> moves.add(structure.withShared(target)));
    structure.shared().stream()
        .filter(request.candidates()::contains)
        .forEach(predictor -> moves.add(structure.withBranch(predictor)));
    // The rows of a missing target fall to nil, whose residuals then follow that target.
    findStrongest(
            request.candidates(), structure.listLinkedVariables(), likelihood.referenceScores[0])
        .ifPresent(candidate -> moves.add(structure.withBranch(candidate)));
    structure.context().forEach(predictor -> moves.add(structure.withoutContext(predictor)));
    return moves;
  }

  /** Edges that only stood in for the pointer are no longer needed. */
  private List<MixtureStructure> listEdgeRemovals(MixtureFit fit) {
    MixtureStructure structure = fit.structure();
    return Stream.concat(structure.shared().stream(), structure.neighbors().stream())
        .filter(this::isRemovable)
        .sorted(Comparator.comparingDouble(predictor -> computeNorm(fit, predictor)))
        .map(structure::without)
        .toList();
  }

  private double computeNorm(MixtureFit fit, int predictor) {
    Role role = isParent(predictor) ? Role.SHARED : Role.NEIGHBOR;
    return Vectors.norm(fit.parameters().get(new Effect(role, NIL, predictor)));
  }

  /** The absent predictor whose columns have the largest mean square of inner products. */
  private Optional<Integer> findStrongest(
      List<Integer> predictors, List<Integer> present, double[][] scores) {
    int strongest = -1;
    double maximum = 0;
    for (int predictor : predictors) {
      double[] gradient = sample.computeGradient(predictor, scores);
      double meanSquare = Vectors.dot(gradient, gradient) / gradient.length;
      if (meanSquare > maximum && !present.contains(predictor)) {
        strongest = predictor;
        maximum = meanSquare;
      }
    }
    return strongest < 0 ? Optional.empty() : Optional.of(strongest);
  }

  /** Fits a structure from the parameters of a similar one. */
  private MixtureFit fitNeighboring(MixtureFit source, MixtureStructure structure) {
    return fit(structure, StartingValues.adapt(source, structure, sample));
  }

  private MixtureFit fitFlexibleAdditive(MixtureFit additive, MixtureStructure pointer) {
    MixtureStructure structure =
        new FlexibleAdditive(design, sample, request).buildStructure(additive.structure(), pointer);
    return fit(
        structure,
        StartingValues.spreadLocations(
            additive,
            structure.branches().size(),
            listSharedCandidates(additive).getFirst(),
            regression.units()));
  }

  private MixtureFit fit(MixtureStructure structure, MixtureParameters start) {
    return regression.fit(structure, start, SEARCH_TOLERANCE);
  }

  /** Whether the rows from which the weights are estimated outnumber the parameters. */
  private boolean isEstimable(MixtureStructure pointer) {
    return ChildSample.selectCompleteRows(problem, request.child(), pointer).getSize()
        > criteria.countParameters(pointer);
  }

  private boolean isParent(int variable) {
    return design.graph().isParent(variable, request.child());
  }

  private boolean isRemovable(int predictor) {
    return !design.candidates().isRequired(request.child(), predictor);
  }
}
