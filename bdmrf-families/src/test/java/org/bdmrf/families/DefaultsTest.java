package org.bdmrf.families;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.families.BuiltIns.fromNormal;
import static org.bdmrf.families.BuiltIns.labels;
import static org.bdmrf.families.BuiltIns.numbers;
import static org.bdmrf.families.BuiltIns.suggestion;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.families.column.NormalScoring;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.ColumnProfile.Kind;
import org.bdmrf.family.Family;
import org.bdmrf.family.Suggestion;
import org.bdmrf.family.Support;
import org.bdmrf.family.Transform;
import org.bdmrf.model.Variable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DefaultsTest {
  @Test
  void eachKindOfColumnGetsItsFamily() {
    assertChoice(labels("no", "yes", ""), "bernoulli", "none");
    assertChoice(labels("a", "b", "c"), "categorical", "none");
    assertChoice(numbers(1, 2, 2), "bernoulli", "none");
    assertChoice(column(z -> Math.max(0, Math.floor(3 * z - 1))), "ordinal", "none");
    assertChoice(column(z -> Math.max(0, Math.floor(z + 0.5))), "ordinal", "none");
    assertChoice(column(z -> Math.min(0, Math.floor(z + 0.5))), "ordinal", "none");
    assertChoice(column(z -> 3e-9 + 4e-10 * z), "gaussian", "none");
    assertChoice(column(z -> z / 2 + 2 * Math.signum(Math.sin(1e6 * z))), "gaussian", "none");
    assertChoice(column(z -> Math.rint(1980 + 12 * z)), "gaussian", "normal-scores");
    assertChoice(column(Math::exp), "gaussian", "normal-scores");
    assertChoice(column(z -> z * z * z), "gaussian", "normal-scores");
    assertChoice(column(z -> Math.rint(2 * z) / 2), "gaussian", "normal-scores");
    assertChoice(column(z -> 1e-200 * z), "gaussian", "normal-scores");
  }

  @ParameterizedTest
  @ValueSource(ints = {30, 100, 1000})
  void normalColumnsAreRarelyTransformed(int rows) {
    assertThat(
            IntStream.range(0, 300)
                .mapToObj(seed -> suggestion(fromNormal(rows, seed, z -> z), Kind.UNKNOWN))
                .filter(suggestion -> !suggestion.transform().equals(Transform.NONE)))
        .hasSizeLessThan(9);
  }

  @Test
  void aDeclaredKindIsHeldToItsCells() {
    assertThatThrownBy(() -> suggestion(numbers(1, 2, -1), Kind.COUNT))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("'x'", "row 3", "'-1'", "continuous");
    assertThatThrownBy(() -> suggestion(numbers(0.5), Kind.COUNT)).hasMessageContaining("'0.5'");
    assertThatThrownBy(() -> suggestion(labels("a"), Kind.CONTINUOUS))
        .hasMessageContaining("holds text");
  }

  @Test
  void aDeclaredCountAcceptsLargerCountsInNewRows() {
    Family family = suggestion(numbers(0, 1, 0, 1), Kind.COUNT).family();

    assertThat(new Variable("x", family).encode(numbers(5))).containsExactly(5);
  }

  /** Thirds of the standard normal have means 0 and ±c, which scale to ±√1.5. */
  @Test
  void tiesScoreTheMeanOfTheirInterval() {
    var scores = (Transform.NormalScores) suggestion(numbers(1, 2, 50), Kind.UNKNOWN).transform();

    assertThat(scores.scores())
        .containsExactly(new double[] {-Math.sqrt(1.5), 0, Math.sqrt(1.5)}, within(1e-12));
    assertThat(scores.to()).containsExactly(new double[] {-0.4307273, 0.4307273, 10}, within(1e-7));
  }

  @Property(tries = 40, seed = "1")
  void normalScoresAreStandardAndUndoGivesBackTheDistribution(
      @ForAll @IntRange(min = 50, max = 5000) int rows,
      @ForAll @DoubleRange(min = 1, max = 12) double logMean) {
    NumberColumn column = fromNormal(rows, rows, z -> Math.floor(Math.exp(logMean + 1.5 * z)));
    Transform transform = NormalScoring.transform(new ColumnProfile(column, Kind.UNKNOWN));
    double[] scored = Arrays.stream(column.values()).map(transform::apply).toArray();
    double[] undone = fromNormal(20_000, 0, transform::undo).values();

    assertThat(mean(scored)).isCloseTo(0, within(1e-12));
    assertThat(deviation(scored)).isCloseTo(1, within(1e-12));
    assertThat(Arrays.stream(undone).allMatch(Support.COUNTS::contains)).isTrue();
    // Rare values are pooled in fives, within which a row's rank is only interpolated.
    double tolerance = Math.max(0.025, 5.0 / rows);
    for (double cut : Arrays.copyOf(column.values(), 10)) {
      assertThat(computeCumulativeFraction(undone, cut))
          .isCloseTo(computeCumulativeFraction(column.values(), cut), within(tolerance));
    }
  }

  @Test
  void anOutlierOfALongColumnGetsAnOrdinaryExtremeScore() {
    NumberColumn column = fromNormal(100_000, 1, z -> z);
    column.values()[0] = 1e9;
    var scores = (Transform.NormalScores) suggestion(column, Kind.UNKNOWN).transform();

    assertThat(scores.values()).hasSizeBetween(150, 250);
    assertThat(scores.apply(1e9)).isBetween(4.0, 5.0);
    assertThat(scores.apply(1)).isCloseTo(1, within(0.02));
  }

  @Property(tries = 60, seed = "1")
  void gradesKeepTheModeMeanAndVariance(
      @ForAll @IntRange(min = 300, max = 20_000) int rows,
      @ForAll @DoubleRange(min = 0.2, max = 2) double skew,
      @ForAll boolean twoSided) {
    double[] cells =
        fromNormal(rows, rows, z -> z > 1.2 || (twoSided && z < -1.2) ? z * Math.exp(skew * z) : 0)
            .values();
    Family family = suggestion(numbers(cells), Kind.UNKNOWN).family();
    Support.Grades grades = (Support.Grades) family.support();
    double[] graded = Arrays.stream(cells).map(x -> grades.values()[grades.nearest(x)]).toArray();

    assertThat(grades.values()).hasSizeLessThanOrEqualTo(32).isSorted().doesNotHaveDuplicates();
    assertThat(Math.exp(family.logBaseMeasure(0)))
        .isCloseTo(mean(Arrays.stream(cells).map(x -> x == 0 ? 1 : 0).toArray()), within(1e-12));
    assertThat(mean(graded)).isCloseTo(mean(cells), within(0.01 * deviation(cells)));
    assertThat(deviation(graded) / deviation(cells)).isBetween(0.95, 1.03);
  }

  private static NumberColumn column(DoubleUnaryOperator record) {
    return fromNormal(600, 1, record);
  }

  private static void assertChoice(Column column, String family, String transform) {
    Suggestion suggestion = suggestion(column, Kind.UNKNOWN);

    assertThat(suggestion.family().name()).isEqualTo(family);
    assertThat(suggestion.transform().name()).isEqualTo(transform);
  }

  private static double mean(double[] values) {
    return Arrays.stream(values).average().orElseThrow();
  }

  private static double deviation(double[] values) {
    double mean = mean(values);
    return Math.sqrt(mean(Arrays.stream(values).map(x -> (x - mean) * (x - mean)).toArray()));
  }

  private static double computeCumulativeFraction(double[] values, double cut) {
    return mean(Arrays.stream(values).map(x -> x <= cut ? 1 : 0).toArray());
  }
}
