package org.bdmrf.inference.learning;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.inference.comparison.GroupComparison;
import org.bdmrf.inference.comparison.GroupDifferences;
import org.bdmrf.inference.comparison.Groups;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Dataset;
import org.junit.jupiter.api.Test;

class GroupComparisonTest {
  private static final Learner LEARNER = new Learner();

  /** A chain of three, whose first slope depends on the row. */
  private static Draws drawChain(int rows, long seed, IntToDoubleFunction slope) {
    Draws draws = new Draws(rows, seed).draw("a", "gaussian", _ -> 0);
    draws.draw("b", "gaussian", row -> slope.applyAsDouble(row) * draws.at("a", row));
    return draws.draw("c", "bernoulli", row -> draws.at("b", row));
  }

  private static Column createColumn(String name, int rows, IntToDoubleFunction cell) {
    return new NumberColumn(name, IntStream.range(0, rows).mapToDouble(cell).toArray());
  }

  @Test
  void rejectsOneTrueNullInTwenty() {
    Groups groups = Groups.by(createColumn("group", 120, row -> row < 40 ? 0 : 1));
    int rejections = 0;
    for (int seed = 0; seed < 150; seed++) {
      GroupDifferences result =
          new GroupComparison(LEARNER, 19)
              .run(
                  drawChain(120, seed, _ -> 0.5).dataset(),
                  groups,
                  FitSettings.DEFAULT.withSeed(seed),
                  Map.of());
      rejections += result.structure().pValue() <= 0.05 ? 1 : 0;
      rejections += result.totalStrength().pValue() <= 0.05 ? 1 : 0;
    }
    assertThat(rejections / 300.0).isBetween(0.02, 0.08);
  }

  @Test
  void aVariableThatOneGroupOftenMissesIsInNoTest() {
    Draws draws = drawChain(200, 1, _ -> 0.5);
    for (int row = 0; row < 60; row++) {
      draws.values("a")[row] = Double.NaN;
      draws.values("c")[row * 3] = Double.NaN;
    }
    GroupDifferences result =
        new GroupComparison(LEARNER, 19)
            .run(draws.dataset(), Groups.by(createColumn("group", 200, row -> row < 100 ? 0 : 1)));

    assertThat(result.nodes())
        .extracting(GroupDifferences.NodeTest::name)
        .containsExactlyInAnyOrder("b", "c");
    assertThat(result.diagnostics().toString()).contains("Missing far more often in some group");
  }

  @Test
  void findsTheEdgeThatIsReversedInOneOfThreeGroups() {
    Dataset data = drawChain(600, 1, row -> row % 3 == 2 ? -0.5 : 0.5).dataset();
    GroupDifferences result =
        new GroupComparison(LEARNER, 49)
            .run(data, Groups.by(createColumn("group", 600, row -> row % 3)));

    assertThat(result.structure().pValue()).isEqualTo(1 / 50.0);
    assertThat(result.findDifferingEdges(0.05))
        .extracting(edge -> edge.from() + edge.to())
        .containsExactly("ab");
    assertThat(result.edges().get(0).strengths()[2]).isNegative();
  }

  @Test
  void pairingFindsAChangeThatIsSmallBesideTheSubjectsOwnDifferences() {
    Draws subjects = drawChain(150, 1, _ -> 0.5);
    Draws waves =
        new Draws(300, 2)
            .add("a", "gaussian", row -> subjects.at("a", row / 2))
            .add(
                "b",
                "gaussian",
                row -> subjects.at("b", row / 2) + 0.08 * (row % 2) * subjects.at("a", row / 2));
    Groups groups = Groups.by(createColumn("wave", 300, row -> row % 2));
    Groups paired = groups.pairedBy(createColumn("id", 300, row -> Math.floorDiv(row, 2)));
    GroupComparison comparison = new GroupComparison(LEARNER, 49);

    assertThat(comparison.run(waves.dataset(), groups).structure().pValue()).isGreaterThan(0.2);
    assertThat(comparison.run(waves.dataset(), paired).structure().pValue()).isLessThan(0.05);
  }

  @Test
  void aCovariateRemovesTheDifferenceThatItCauses() {
    Groups groups = Groups.by(createColumn("group", 400, row -> row % 2));
    for (String role : List.of("covariates", "unmeasured")) {
      Draws ages = new Draws(400, 1).draw("age", "gaussian", _ -> 0);
      IntToDoubleFunction age = row -> ages.at("age", row) * (row % 2 == 0 ? 0.1 : 2);
      Draws draws = new Draws(400, 2);
      if (role.equals("covariates")) {
        draws.block(role).add("age", "gaussian", age);
      }
      draws.block("items").draw("a", "gaussian", age).draw("b", "gaussian", age);

      double p = new GroupComparison(LEARNER, 39).run(draws.dataset(), groups).structure().pValue();
      assertThat(p <= 0.05).as(role).isEqualTo(role.equals("unmeasured"));
    }
  }

  @Test
  void aVariableThatIsConstantInOneGroupIsNoDifference() {
    Draws draws = drawChain(300, 1, _ -> 0.5);
    draws.add(
        "flag",
        "bernoulli",
        row -> row % 2 == 0 && draws.at("a", row) + draws.random.nextGaussian() > 0 ? 1 : 0);
    draws.add("kind", "categorical", row -> draws.random.nextInt(row % 2 == 0 ? 4 : 3));
    Groups groups = Groups.by(createColumn("group", 300, row -> row < 4 ? Double.NaN : row % 2));
    GroupDifferences result = new GroupComparison(LEARNER, 19).run(draws.dataset(), groups);

    assertThat(result.edges()).isNotEmpty().noneMatch(edge -> edge.to().equals("flag"));
    assertThat(result.networks()).allMatch(network -> network.sampleSummary().rowCount() == 148);
    assertThat(result.diagnostics().toString()).contains("in no test: 'flag'", "is empty: 4");
  }
}
