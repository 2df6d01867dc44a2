package org.bdmrf.inference.onestep;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.bdmrf.inference.onestep.LinearizedNode.Regression;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.selection.StepwiseModel;
import org.bdmrf.inference.selection.StepwiseSearch;
import org.bdmrf.inference.selection.TermTest;
import org.bdmrf.numerics.ChiSquare;

/** One resample's edges as the terms of a stepwise search. A term is an index among the pairs. */
final class ResampleGraph implements StepwiseModel<Integer> {
  /**
   * The search starts from the pairs that reach this z-score given all variables. From the table's
   * graph, it would keep the table's choice between any two collinear predictors.
   */
  private static final double INITIAL_Z_SCORE = 2.5;

  private final List<LinearizedPair> pairs;
  private final Regression[] regressions;
  private final double sampleSize;
  private final BitSet present = new BitSet();
  private final List<TermTest<Integer>> tests = new ArrayList<>();

  ResampleGraph(List<LinearizedPair> pairs, Regression[] regressions, double sampleSize) {
    this.pairs = pairs;
    this.regressions = regressions;
    this.sampleSize = sampleSize;
  }

  /** Selects at a false discovery rate, and estimates the selected and the required edges. */
  List<Edge> selectEdges(double rate) {
    int candidateCount = 0;
    for (int term = 0; term < pairs.size(); term++) {
      LinearizedPair pair = pairs.get(term);
      present.set(term, pair.isLinked());
      if (pair.isCandidate()) {
        candidateCount++;
        double root = Math.sqrt(sampleSize) * pair.statistics().estimateSlope(regressions);
        set(term, toZScore(pair, root) >= INITIAL_Z_SCORE);
      }
    }
    Map<Integer, Double> qValues =
        new StepwiseSearch<>(this, regressions.length, candidateCount)
            .run(rate, regressions.length)
            .selected();
    List<Edge> edges = new ArrayList<>();
    for (int term = present.nextSetBit(0); term >= 0; term = present.nextSetBit(term + 1)) {
      edges.add(pairs.get(term).estimate(regressions, qValues.getOrDefault(term, Double.NaN)));
    }
    return edges;
  }

  @Override
  public boolean contains(Integer term) {
    return present.get(term);
  }

  @Override
  public void set(Integer term, boolean isPresent) {
    if (present.get(term) != isPresent) {
      present.flip(term);
      pairs.get(term).statistics().toggle(regressions, isPresent);
    }
  }

  @Override
  public int[] getNodes(Integer term) {
    return pairs.get(term).statistics().listNodes();
  }

  @Override
  public List<TermTest<Integer>> test(BitSet outdated, double minZScore) {
    tests.removeIf(test -> pairs.get(test.term()).statistics().hasEndIn(outdated));
    for (int term = 0; term < pairs.size(); term++) {
      LinearizedPair pair = pairs.get(term);
      if (pair.isCandidate() && pair.statistics().hasEndIn(outdated)) {
        double root = pair.test(regressions, sampleSize);
        if (present.get(term) || toZScore(pair, root) >= minZScore) {
          tests.add(
              TermTest.of(term, root, pair.statistics().getDegreesOfFreedom(), 1, pair.signs()));
        }
      }
    }
    tests.sort(TermTest.strongestFirst());
    return tests;
  }

  private static double toZScore(LinearizedPair pair, double root) {
    return ChiSquare.toZScore(root, pair.statistics().getDegreesOfFreedom());
  }
}
