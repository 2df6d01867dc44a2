package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.inference.result.PairEvidence.Status.ABSENT;
import static org.bdmrf.inference.result.PairEvidence.Status.PRESENT;
import static org.bdmrf.inference.result.PairEvidence.Status.UNDECIDED;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.result.PairTable;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.OutlierPolicy;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.settings.Selection;
import org.junit.jupiter.api.Test;

class PairEvidenceTest {
  private static NetworkEstimate estimate(Draws draws, FitSettings settings) {
    return new Learner().estimate(draws.dataset(), settings.withOutliers(OutlierPolicy.KEEP));
  }

  private static List<PairEvidence> listPairs(Draws draws) {
    return estimate(draws, FitSettings.DEFAULT).pairs().rows();
  }

  /** Every partial correlation is 1 / 15, and negative at the first item if that is reversed. */
  private static Draws drawOneFactor(int firstSign) {
    Draws draws = new Draws(300, 1);
    double[] factor =
        IntStream.range(0, draws.rows).mapToDouble(_ -> draws.random.nextGaussian()).toArray();
    for (int i = 0; i < 15; i++) {
      int sign = i == 0 ? firstSign : 1;
      draws.add("v" + i, "gaussian", row -> sign * (factor[row] + draws.random.nextGaussian()));
    }
    return draws;
  }

  private static Draws drawChain(int rowCount, int variableCount, double slope) {
    Draws draws = new Draws(rowCount, 2).draw("v0", "gaussian", _ -> 0);
    for (int i = 1; i < variableCount; i++) {
      double[] previous = draws.values("v" + (i - 1));
      draws.draw("v" + i, "gaussian", row -> slope * previous[row]);
    }
    return draws;
  }

  private static int parseIndex(String name) {
    return Integer.parseInt(name.substring(1));
  }

  private static boolean isInChain(PairEvidence pair) {
    return Math.abs(parseIndex(pair.from()) - parseIndex(pair.to())) == 1;
  }

  private static double computeRejectionRate(List<PairEvidence> pairs) {
    return (double) pairs.stream().filter(pair -> pair.pValue() < 0.05).count() / pairs.size();
  }

  @Test
  void unshrunkStrengthsAreTheSamplePartialCorrelations() {
    Draws draws = drawOneFactor(1);
    RealMatrix columns =
        MatrixUtils.createRealMatrix(draws.dataset().values().toArray(double[][]::new));
    RealMatrix precision =
        MatrixUtils.inverse(new PearsonsCorrelation(columns.transpose()).getCorrelationMatrix());
    assertThat(listPairs(draws))
        .hasSize(105)
        .allSatisfy(pair -> {
          int i = parseIndex(pair.from());
          int j = parseIndex(pair.to());
          double expected =
              -precision.getEntry(i, j)
                  / Math.sqrt(precision.getEntry(i, i) * precision.getEntry(j, j));
          assertThat(pair.unshrunkStrength()).isCloseTo(expected, within(1e-4));
          assertThat(pair.standardError())
              .isCloseTo((1 - expected * expected) / Math.sqrt(285), within(0.015));
        });
  }

  @Test
  void selectedEdgesAreNotInflatedWhateverTheCoding() {
    List<Edge> edges = estimate(drawOneFactor(1), FitSettings.DEFAULT).edges();
    assertThat(edges.stream().mapToDouble(Edge::strength).average().orElseThrow())
        .isCloseTo(1.0 / 15, within(0.04));
    List<Edge> reversed = estimate(drawOneFactor(-1), FitSettings.DEFAULT).edges();
    assertThat(reversed.stream().mapToDouble(edge -> Math.abs(edge.strength())).toArray())
        .containsExactly(edges.stream().mapToDouble(Edge::strength).toArray(), within(1e-4));
  }

  @Test
  void pValuesAreUniformAmongWellPredictedVariables() {
    List<PairEvidence> pairs = listPairs(drawChain(400, 60, 0.85));
    assertThat(pairs).isSortedAccordingTo(Comparator.comparingDouble(PairEvidence::pValue));
    assertThat(pairs).allMatch(pair -> (pair.verdict() == PRESENT) == (pair.qValue() <= 0.05));
    assertThat(computeRejectionRate(pairs.stream().filter(pair -> !isInChain(pair)).toList()))
        .isBetween(0.03, 0.07);
  }

  @Test
  void absenceNeedsEnoughRowsForTheNegligibleStrength() {
    assertThat(estimate(drawChain(80, 8, 0.6), FitSettings.DEFAULT).pairs().count(ABSENT)).isZero();
    Draws draws = drawChain(3000, 8, 0.6);
    List<PairEvidence> pairs = listPairs(draws);
    assertThat(pairs)
        .filteredOn(PairEvidenceTest::isInChain)
        .allMatch(pair -> pair.verdict() == PRESENT);
    assertThat(pairs).noneMatch(pair -> pair.verdict() == UNDECIDED);
    FitSettings strict =
        FitSettings.DEFAULT.withPairs(PairSettings.DEFAULT.withNegligibleStrength(0.02));
    assertThat(estimate(draws, strict).pairs().count(ABSENT)).isZero();
  }

  @Test
  void theSelectorDecidesOnlyWhichPairsArePresent() {
    Draws draws = drawChain(200, 8, 0.4);
    List<PairEvidence> expected = listPairs(draws);
    for (double penalty : new double[] {0.02, 0.9}) {
      NetworkEstimate estimate =
          estimate(draws, FitSettings.DEFAULT.withSelection(new Selection.Fixed(penalty, penalty)));
      assertThat(estimate.pairs().rows())
          .map(PairEvidence::strength)
          .isEqualTo(expected.stream().map(PairEvidence::strength).toList());
      assertThat(estimate.pairs().rows())
          .filteredOn(pair -> pair.verdict() == PRESENT)
          .map(pair -> pair.from() + pair.to() + pair.strength())
          .containsExactlyInAnyOrderElementsOf(
              estimate.edges().stream()
                  .map(edge -> edge.from() + edge.to() + edge.strength())
                  .toList());
    }
  }

  /** Each child's mean is far from linear in its one parent, which must link no two children. */
  @Test
  void nonlinearMeansLeaveOtherPairsAbsent() {
    Draws draws =
        new Draws(4000, 3).block("parents").draw("x", "gaussian", _ -> 0).block("children");
    for (String family : List.of("bernoulli", "truncated-poisson", "categorical")) {
      for (int copy = 0; copy < 2; copy++) {
        draws.draw(family + copy, family, row -> 1.5 * draws.at("x", row) - 1);
      }
    }
    assertThat(listPairs(draws))
        .hasSize(21)
        .allSatisfy(pair -> {
          boolean linked = pair.from().equals("x");
          assertThat(pair.verdict()).as("%s", pair).isEqualTo(linked ? PRESENT : ABSENT);
          assertThat(Math.abs(pair.strength()))
              .as("%s", pair)
              .isBetween(linked ? 0.2 : 0, linked ? 1 : 0.03);
        });
  }

  @Test
  void aCappedTableHasThePairsWithMostEvidence() {
    Draws draws = drawChain(100, 80, 0.4);
    List<PairEvidence> all = listPairs(draws);
    PairTable capped =
        estimate(draws, FitSettings.DEFAULT.withPairs(new PairSettings(0.1, true, 300))).pairs();
    assertThat(capped.possibleCount()).isEqualTo(3160);
    assertThat(capped.rows()).hasSize(300);
    for (int rank = 0; rank < 100; rank++) {
      assertThat(capped.rows().get(rank).pValue()).isCloseTo(all.get(rank).pValue(), within(1e-4));
      assertThat(capped.rows().get(rank).strength())
          .isCloseTo(all.get(rank).strength(), within(0.04));
    }
  }

  @Test
  void aRequiredEdgeIsNotTestedAndAForbiddenOneIsNotListed() {
    EdgeConstraints constraints = EdgeConstraints.NONE.require("v0", "v3").forbid("v0", "v2");
    List<PairEvidence> pairs =
        estimate(drawChain(200, 4, 0.5), FitSettings.DEFAULT.withConstraints(constraints))
            .pairs()
            .rows();
    assertThat(pairs)
        .hasSize(5)
        .noneMatch(pair -> pair.from().equals("v0") && pair.to().equals("v2"));
    assertThat(pairs.getFirst().verdict()).isEqualTo(PRESENT);
    assertThat(pairs.getFirst().pValue()).isNaN();
    assertThat(pairs.getFirst().strength()).isEqualTo(pairs.getFirst().unshrunkStrength());
  }
}
