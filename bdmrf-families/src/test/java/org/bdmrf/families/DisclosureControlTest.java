package org.bdmrf.families;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.families.column.Discretization;
import org.bdmrf.families.column.NormalScoring;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.ColumnProfile.Kind;
import org.bdmrf.family.Transform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DisclosureControlTest {
  private static double[] drawIncomes(int rowCount) {
    Random random = new Random(rowCount);
    return DoubleStream.generate(() -> Math.rint(Math.exp(13 + 0.8 * random.nextGaussian())))
        .limit(rowCount)
        .toArray();
  }

  private static ColumnProfile createProfile(double... cells) {
    return new ColumnProfile(new NumberColumn("x", cells), Kind.UNKNOWN);
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 12, 150, 1000})
  void knotsAreNoIndividualsValues(int rowCount) {
    double[] incomes = drawIncomes(rowCount);
    assertThat(NormalScoring.transform(createProfile(incomes)).values())
        .doesNotContain(incomes)
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @Test
  void scoresStayCloseToThoseOfTheRanks() {
    double[] incomes = drawIncomes(150);
    Arrays.sort(incomes);
    Transform transform = NormalScoring.transform(createProfile(incomes));
    double[] rankScores =
        NormalScoring.ofFractions(DoubleStream.generate(() -> 1.0 / 150).limit(150).toArray());
    double correlation =
        IntStream.range(0, 150)
            .mapToDouble(row -> rankScores[row] * transform.apply(incomes[row]))
            .average()
            .orElseThrow();
    assertThat(correlation).isGreaterThan(0.997);
  }

  @Test
  void gradesKeepAHeavyTieAndNoIndividualsValue() {
    for (int positiveCount : new int[] {4, 25, 90}) {
      double[] incomes = drawIncomes(positiveCount);
      assertThat(Discretization.grades(createProfile(Arrays.copyOf(incomes, 300))).values())
          .contains(0)
          .doesNotContain(incomes)
          .hasSizeGreaterThan(3);
    }
  }

  @Test
  void aPersonsRepeatedValueIsOneCase() {
    double[] incomes = drawIncomes(30);
    int[] people = IntStream.range(0, 300).map(row -> row % 30).toArray();
    Column column = new NumberColumn("x", incomes).selectRows(people);
    double[] weights = DoubleStream.generate(() -> 1).limit(300).toArray();
    assertThat(
            NormalScoring.transform(new ColumnProfile(column, Kind.UNKNOWN, weights, people))
                .values())
        .doesNotContain(incomes);
  }

  @Test
  void aRareRatingStaysExact() {
    ColumnProfile ratings = createProfile(0, 0, 0, 0, 0, 0, 3, 9, 10);
    assertThat(Discretization.grades(ratings).values()).containsExactly(0, 3, 9, 10);
    assertThat(NormalScoring.transform(ratings).values()).containsExactly(0, 3, 9, 10);
  }

  @Test
  void aFrequencyCountsAsCasesButASurveyWeightDoesNot() {
    double[] incomes = drawIncomes(40);
    double[] weights = new double[40];
    Arrays.fill(weights, 1);
    for (double weight : new double[] {6, 6.5}) {
      weights[0] = weight;
      Transform.NormalScores knots =
          NormalScoring.transform(
              new ColumnProfile(new NumberColumn("x", incomes), Kind.UNKNOWN, weights));
      assertThat(Arrays.stream(knots.values()).anyMatch(value -> value == incomes[0]))
          .isEqualTo(weight == 6);
    }
  }
}
