package org.bdmrf.inference.evidence;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.selection.PairTests;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.PosteriorEdge;
import org.bdmrf.numerics.ChiSquare;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Seeds;

/** The empirical Bayes posterior distribution of all pairs' strengths. */
final class PairPosterior {
  /** Keeps a model file within a few megabytes. */
  private static final int MAX_DRAWN_EDGES = 50_000;

  /** A strength of 1 would be an infinite weight. */
  private static final double MAX_DRAWN_STRENGTH = 0.999;

  /** Separates these draws from the other streams of a fit's seed. */
  private static final long STREAM = -7;

  private record Draw(Pair pair, double strength) {}

  private final NodewiseProblem problem;
  private final List<PairEffect> observed;
  private final List<PairEffect> required;
  private final long censoredCount;
  private final double censoringZScore;
  private final StrengthPrior prior;

  /**
   * A pair below the tests' minimum z-score is censored, whether or not it happens to be listed.
   */
  PairPosterior(
      NodewiseProblem problem,
      List<PairEffect> tested,
      List<PairEffect> required,
      PairTests tests) {
    this.problem = problem;
    this.required = required;
    censoringZScore = tests.minZScore();
    observed =
        tested.stream()
            .filter(effect ->
                censoringZScore == 0
                    || ChiSquare.toZScore(effect.test().root(), effect.degreesOfFreedom())
                        >= censoringZScore)
            .toList();
    censoredCount = tests.candidateCount() - observed.size();
    prior =
        StrengthPrior.fit(
            observed.stream().map(PairEffect::toObservation).toList(),
            censoredCount,
            censoringZScore);
  }

  /**
   * The posterior mean. The z-scores are given all variables, and so do not hold what the search's
   * test has shown: that an edge exists, and its sign.
   *
   * @param edgeSign that of the pair's edge in the search, or 0 if it has none
   */
  double computeMeanStrength(PairEffect effect, double edgeSign) {
    StrengthPrior.Observation observation = effect.toObservation();
    return effect.computeStrength(
        edgeSign == 0
            ? prior.computePosteriorMean(observation)
            : prior.computeSignedMean(
                observation, effect.orientation() < 0 ? -edgeSign : edgeSign));
  }

  /** One network that could have given the data, with its weak edges and without its false ones. */
  List<PosteriorEdge> drawEdges() {
    RandomGenerator random = Seeds.stream(problem.seed(), STREAM);
    List<Draw> draws = new ArrayList<>();
    required.forEach(effect ->
        draws.add(new Draw(effect.test().pair(), PairEffect.toStrength(effect.effect()))));
    for (PairEffect effect : observed) {
      double zScore = prior.draw(effect.toObservation(), random);
      if (zScore != 0) {
        draws.add(new Draw(effect.test().pair(), effect.computeStrength(zScore)));
      }
    }
    if (censoredCount > 0 && !observed.isEmpty()) {
      addCensoredEdges(draws, random);
    }
    BlockGraph graph = problem.design().graph();
    draws.sort((a, b) -> Double.compare(Math.abs(b.strength), Math.abs(a.strength)));
    List<PosteriorEdge> edges = new ArrayList<>();
    for (Draw draw : draws.subList(0, Math.min(draws.size(), MAX_DRAWN_EDGES))) {
      edges.add(
          new PosteriorEdge(
              graph.variable(draw.pair.earlier()).name(),
              graph.variable(draw.pair.later()).name(),
              Math.clamp(
                  Math.rint(1e4 * draw.strength) / 1e4, -MAX_DRAWN_STRENGTH, MAX_DRAWN_STRENGTH)));
    }
    return edges;
  }

  /**
   * The edges among the censored pairs are known only by their number, so they go to random pairs.
   */
  private void addCensoredEdges(List<Draw> draws, RandomGenerator random) {
    Set<Pair> linked = new HashSet<>();
    draws.forEach(draw -> linked.add(draw.pair));
    int variableCount = problem.design().graph().size();
    for (double zScore :
        prior.drawCensored(censoredCount, censoringZScore, MAX_DRAWN_EDGES, random)) {
      Pair pair;
      do {
        pair = Pair.of(random.nextInt(variableCount), random.nextInt(variableCount));
      } while (!problem.isCandidate(pair.earlier(), pair.later()));
      double standardError = observed.get(random.nextInt(observed.size())).standardError();
      if (linked.add(pair)) {
        draws.add(new Draw(pair, PairEffect.toStrength(zScore * standardError)));
      }
    }
  }
}
