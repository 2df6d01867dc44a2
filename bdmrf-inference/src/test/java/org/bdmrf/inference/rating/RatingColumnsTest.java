package org.bdmrf.inference.rating;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RatingColumnsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Strongly disagree|Disagree|Neither agree nor disagree|Somewhat agree|Agree|Strongly agree",
        "Disagree strongly|Disagree a little|Neutral|Agree a little|Agree strongly",
        "Strongly disagree|Disagree|Slightly disagree",
        "Very uncomfortable|Uncomfortable|Comfortable|Very comfortable",
        "Much worse|Somewhat worse|About the same|Somewhat better|Much better",
        "Not at all important|Slightly important|Moderately important|Important|Very important",
        "Not difficult at all|Somewhat difficult|Very difficult|Extremely difficult",
        "Not at all|Somewhat|Moderately so|Very much so",
        "Very slightly or not at all|A little|Moderately|Quite a bit|Extremely",
        "Not true|Somewhat true|Certainly true",
        "Rarely or none of the time (less than 1 day)|Some or a little of the time (1-2 days)|Most or all of the time (5-7 days)",
        "Never|Monthly or less|2-4 times a month|2-3 times a week|4 or more times a week",
        "nie|selten|manchmal|häufig",
        "low|high",
        "Poor (1)|Fair (2)|Adequate (3)|Best (4)",
        "1 - kaum|2 - zwei|3 - drei|10 - alle",
        "1 - useless|2 - okay|3 - Quite useful",
        "Stage I|Stage IIA|Stage IIB|Stage III|Stage IV",
        "Small|Medium|Large",
        "-|+|++|+++",
        "1 = Strongly agree|2 = Agree|3 = Disagree",
        "Never (1)|Rarely (5)|Sometimes (2)|Often (3)",
        "0 (no pain)|1|2|9|10 (worst pain)",
        "Not at all|2|3|4|Very much",
        "Strongly disagree|2|3|Neutral|5|6|Strongly agree",
        "Less than $10,000|$10,000 - $49,999|$50,000 or more",
        "None|1-2 times|3 to 5 times|6 or more times",
        "0|1|2|3+"
      })
  void findsTheOrderOfAScale(String scale) {
    List<String> expected = List.of(scale.split("\\|"));
    LabelColumn column = LabelColumn.of("q", expected);
    LabelColumn ordered = order(column).asLabels();
    assertThat(ordered.ordered()).isTrue();
    assertThat(ordered.levels()).isEqualTo(expected);
    assertThat(ordered.codes()).containsExactly(IntStream.range(0, expected.size()).toArray());
    assertThat(new RatingColumns(List.of(column)).findAmbiguity("q")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "control, CBT",
    "Placebo, Drug",
    "never, current",
    "no, Yes",
    "non-smoker, active smoker",
    "wild_type, mutant",
    "female, male",
    "control, placebo"
  })
  void codesTheReferenceOfTwoLabelsAsZero(String reference, String other) {
    LabelColumn coded = order(LabelColumn.of("arm", List.of(other, reference, ""))).asLabels();
    assertThat(coded.levels()).containsExactly(reference, other);
    assertThat(coded.codes()).containsExactly(1, 0, LabelColumn.MISSING);
  }

  @ParameterizedTest
  @CsvSource({
    "q, red|green|blue",
    "race, 1 - White|2 - Black|3 - Asian",
    "q, 1. Teacher|2. Nurse|3. Driver",
    "q, 1 - Cardiology|2 - Oncology|3 - Surgery",
    "q, 0 - None|1 - Surgery|2 - Radiation",
    "q, Type I|Type II|Type III",
    "q, Bus (1)|Car (2)|Other (3)",
    "q, 2 years|6 months|3 weeks",
    "q, 31|45 (estimated)|52",
    "q, Site 1|Site 2|Site 3",
    "q, Site (1)|Site (2)|Site (3)",
    "q, 1|2|3|refused|skipped",
    "q, dark red|very dark|light"
  })
  void keepsOtherLabelsUnordered(String name, String labels) {
    LabelColumn column = LabelColumn.of(name, List.of(labels.split("\\|")));
    assertThat(order(column)).isSameAs(column);
  }

  @ParameterizedTest
  @ValueSource(strings = {"[0] zero|[1] one|[2] deux", "-1: left|0: center|+1: right"})
  void ordersUnknownWordingsByCodeOnlyIfThreeColumnsShareThem(String scale) {
    List<String> expected = List.of(scale.split("\\|"));
    Column first = LabelColumn.of("a", expected);
    Column second = LabelColumn.of("b", expected);
    assertThat(order(first, second)).isSameAs(first);
    LabelColumn ordered = order(first, second, LabelColumn.of("c", expected)).asLabels();
    assertThat(ordered.ordered()).isTrue();
    assertThat(ordered.levels()).isEqualTo(expected);
  }

  @Test
  void keepsTheOrderThatAFileDeclares() {
    LabelColumn column =
        new LabelColumn("q", List.of("high", "zeta", "low"), new int[] {2, 0, 1}, true);
    assertThat(order(column).asLabels().levels()).containsExactly("high", "zeta", "low");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Strongly agree|2|3|4|Strongly disagree", "zeer weinig|2|3|4|erg veel"})
  void findsFromOtherColumnsWhichWordIsTheLowEnd(String scale) {
    List<String> expected = List.of(scale.split("\\|"));
    Random random = new Random(1);
    int[] codes = random.ints(300, 0, 5).toArray();
    Column item = LabelColumn.of("q", Arrays.stream(codes).mapToObj(expected::get).toList());
    Column other =
        new NumberColumn(
            "x",
            Arrays.stream(codes).mapToDouble(code -> 2 * random.nextGaussian() - code).toArray());
    assertThat(order(item, other).asLabels().levels()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      value = {
        "1, Agree|Neutral|Disagree|Don't know, 'Don't know'",
        "3, 1 - een|2 - twee|3 - drie|99 - geen, '99 - geen'",
        "1, Never|Rarely|Often|Nightly, 'Nightly'",
        "1, -1|0 (no pain)|1|2|3 (worst), '-1'",
        "1, 1 (little)|2|3 (much)|9, '9'",
        "3, aldrig|ibland|alltid,",
        "9, AA|AG|GG,",
        "9, 0/0|0/1|1/1,",
        "9, Yes|No|Don't know,",
        "9, Missense_Mutation|Silent|WT,"
      })
  void asksWhereAScaleCannotBeOrdered(int columnCount, String labels, @Nullable String expected) {
    List<Column> columns =
        IntStream.range(0, columnCount)
            .<Column>mapToObj(index -> LabelColumn.of("q" + index, List.of(labels.split("\\|"))))
            .toList();
    Optional<Message> ambiguity = new RatingColumns(columns).findAmbiguity("q0");
    if (expected == null) {
      assertThat(ambiguity).isEmpty();
    } else {
      assertThat(ambiguity.orElseThrow().toString()).contains(expected);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "aldrig|sallan|ibland|ofta|alltid, 0.5",
    "A1|A2|A3|A4, 0.75",
    "inte alls|lite|mycket, 0.7"
  })
  void findsTheOrderOfSharedLabelsFromTheirAssociations(String scale, double loading) {
    List<String> expected = List.of(scale.split("\\|"));
    Random random = new Random(1);
    double[] trait = IntStream.range(0, 400).mapToDouble(_ -> random.nextGaussian()).toArray();
    List<Column> items =
        createItems(
            expected,
            (item, row) -> {
              double score =
                  (item % 2 == 0 ? 1 : -1) * loading * trait[row]
                      + Math.sqrt(1 - loading * loading) * random.nextGaussian();
              return Math.clamp(
                  (int) Math.floor(expected.size() / 2.0 + 1.2 * score + 0.1 * item),
                  0,
                  expected.size() - 1);
            });
    assertThat(new RatingColumns(items).applyOrder(items.get(1)).asLabels().levels())
        .isEqualTo(expected);
  }

  @Test
  void keepsIndependentLabelsUnorderedAndAsksAboutThoseThatOnlyAgree() {
    List<String> labels = List.of("baker", "clerk", "farmer", "nurse");
    Random random = new Random(1);
    List<Column> independent = createItems(labels, (_, _) -> random.nextInt(4));
    RatingColumns ratings = new RatingColumns(independent);
    assertThat(ratings.applyOrder(independent.getFirst())).isSameAs(independent.getFirst());
    assertThat(ratings.findAmbiguity("q0")).isEmpty();
    List<Column> agreeing =
        createItems(labels, (_, row) -> random.nextInt(3) > 0 ? row % 4 : random.nextInt(4));
    assertThat(new RatingColumns(agreeing).findAmbiguity("q0").orElseThrow().toString())
        .contains("share labels of no known order");
  }

  private static List<Column> createItems(List<String> labels, IntBinaryOperator codeOfItemAndRow) {
    return IntStream.range(0, 8)
        .<Column>mapToObj(item ->
            LabelColumn.of(
                "q" + item,
                IntStream.range(0, 400)
                    .mapToObj(row -> labels.get(codeOfItemAndRow.applyAsInt(item, row)))
                    .toList()))
        .toList();
  }

  private static Column order(Column... columns) {
    return new RatingColumns(List.of(columns)).applyOrder(columns[0]);
  }
}
