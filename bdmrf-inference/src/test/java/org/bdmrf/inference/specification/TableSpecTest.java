package org.bdmrf.inference.specification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.ColumnProfile;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.Suggestion;
import org.bdmrf.family.Transform;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;

class TableSpecTest {
  private static final int ROWS = 40;
  private static final Plugins PLUGINS = Plugins.load();
  private static final TableSpec DEFAULTS = new TableSpec();

  private static Column numbers(String name, IntToDoubleFunction cell) {
    return new NumberColumn(name, IntStream.range(0, ROWS).mapToDouble(cell).toArray());
  }

  private static Column labels(String name, IntFunction<String> cell) {
    return LabelColumn.of(name, IntStream.range(0, ROWS).mapToObj(cell).toList());
  }

  private static Column measured(String name) {
    return numbers(name, row -> Math.sin(row * (1.0 + name.hashCode() % 1000)));
  }

  /** Describes the columns a1, a2 and b1, followed by the given ones. */
  private static DescribedTable describe(TableSpec spec, Column... more) {
    List<Column> columns = new ArrayList<>(List.of(measured("a1"), measured("a2"), measured("b1")));
    columns.addAll(List.of(more));
    return spec.describe(new Table("t.csv", columns), PLUGINS, Engine.sequential());
  }

  private static List<String> blocks(DescribedTable described) {
    return described.dataset().graph().blocks().stream()
        .map(b -> b.name() + b.parents() + b.variables().stream().map(Variable::name).toList())
        .toList();
  }

  private static ColumnDecision decide(TableSpec spec, Column column) {
    return describe(spec, column).decisions().get(3);
  }

  private static void assertRejected(TableSpec spec, Column column, String... message) {
    assertThatThrownBy(() -> describe(spec, column))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll(message);
  }

  @Test
  void blocksFollowEarlierOnesAndKeepTheTablesOrder() {
    TableSpec spec = DEFAULTS.block("b", "b?").block("a", "a2, a1").block("c", "c[1-3]");
    DescribedTable described = describe(spec, measured("c1"), measured("c4"));
    assertThat(blocks(described)).containsExactly("b[][b1]", "a[b][a1, a2]", "c[b, a][c1]");
    assertThat(described.summary())
        .containsExactly(
            "Used 40 rows and 4 variables: 1 in b, 2 in a, 1 in c.",
            "Left out 'c4' (in no block).");
    assertThat(blocks(describe(spec.parents("a").parents("c", "a"), measured("c1"))))
        .containsExactly("b[][b1]", "a[][a1, a2]", "c[a][c1]");
  }

  @Test
  void anExactNameWinsOverAGlobOrAList() {
    DescribedTable described =
        describe(
            DEFAULTS.block("x", "a*").block("y", "b1,a1, a2,t: [0]"),
            measured("a*"),
            measured("a1, a2"),
            measured("t: [0]"));
    assertThat(blocks(described)).containsExactly("x[][a*]", "y[x][b1, a1, a2, t: [0]]");
    assertThat(described.dataset().graph().contains("a1")).isFalse();
  }

  @Test
  void aListOfColumnsGivesBlocksFamiliesAndGroups() {
    TableSpec spec =
        DEFAULTS.columns(
            List.of(
                new ColumnEntry("k", "truncated-poisson:max=10", "first", "Mood"),
                new ColumnEntry("a1", "", "second", "")));
    DescribedTable described = describe(spec, numbers("k", row -> row % 4));
    assertThat(blocks(described)).containsExactly("first[][k]", "second[first][a1]");
    assertThat(described.groups()).isEqualTo(Map.of("k", "Mood"));
    assertThat(described.dataset().graph().variable(0).family().options().number("max"))
        .isEqualTo(10);
    assertThat(described.summary()).contains("Left out 'a2', 'b1' (not listed).");
  }

  @Test
  void covariatesOfManyLevelsPrecedeTheOthers() {
    DescribedTable described =
        describe(
            DEFAULTS.covariates("b1", "batch", "site").family("batch,site", "categorical"),
            labels("batch", row -> "b" + row % 13),
            labels("site", row -> "s" + row % 15));
    assertThat(blocks(described))
        .containsExactly(
            "covariate site[][site]",
            "covariate batch[covariate site][batch]",
            "covariates[covariate site, covariate batch][b1]",
            "all[covariate site, covariate batch, covariates][a1, a2]");
  }

  @Test
  void covariatesAndOffsetsPrecedeEveryBlock() {
    DescribedTable described =
        describe(DEFAULTS.covariates("b1").offset("depth"), numbers("depth", row -> 10.0 + row));
    assertThat(blocks(described))
        .containsExactly("covariates[][b1, depth]", "all[covariates][a1, a2]");
    Dataset data = described.dataset();
    assertThat(data.graph().isCovariate(1)).isTrue();
    assertThat(data.offsets()).containsExactly("depth");
    assertThat(data.graph().variable(1).family()).isInstanceOf(QuadraticFamily.class);
    assertThat(data.values().get(1)[5]).isEqualTo(Math.log(15));
  }

  @Test
  void sampleSizeIsKishsForWeightsAndTheSumForFrequencies() {
    Column weights = numbers("w", row -> row % 2 == 0 ? 1 : 3);
    assertThat(describe(DEFAULTS.weights("w"), weights).summary())
        .contains("Weighted by 'w', the table is worth 32 rows."); // 80² / 200
    assertThat(describe(DEFAULTS.frequencies("w"), weights).dataset().weights().sampleSize())
        .isEqualTo(80);
  }

  @Test
  void onlyAnUndeclaredFamilyComesWithATransform() {
    Column skewed = numbers("income", row -> Math.exp(row / 3.0));
    assertThat(decide(DEFAULTS, skewed).variable().orElseThrow().transform())
        .isNotEqualTo(Transform.NONE);
    TableSpec declared = DEFAULTS.family("income", "gaussian").family("*", "continuous");
    assertThat(decide(declared, skewed).variable().orElseThrow().transform())
        .isEqualTo(Transform.NONE);
  }

  @Test
  void theHighestPriorityWinsAndThenTheFirstName() {
    Family family = PLUGINS.family("gaussian").create(FamilyOptions.NONE);
    record FixedProvider(String name, int priority, Family family) implements FamilyProvider {
      @Override
      public Family create(FamilyOptions options) {
        return family;
      }

      @Override
      public Optional<Suggestion> suggest(ColumnProfile column) {
        return Optional.of(new Suggestion(priority, family, Transform.NONE, name));
      }
    }
    Plugins plugins =
        new Plugins(
            List.of(
                new FixedProvider("c", 2, family),
                new FixedProvider("b", 2, family),
                new FixedProvider("a", 1, family)));
    Table table = new Table("t", List.of(measured("x")));
    assertThat(DEFAULTS.describe(table, plugins).decisions().get(0).reason().toString())
        .isEqualTo("b");
  }

  @Test
  void missingCellsStayAndNoRowIsDeleted() {
    Dataset data =
        describe(DEFAULTS, numbers("m", row -> row < 5 ? Double.NaN : row % 7)).dataset();
    assertThat(data.rows()).isEqualTo(ROWS);
    assertThat(Arrays.stream(data.values().get(3)).filter(Double::isNaN)).hasSize(5);
  }

  @Test
  void rowIdsAreNoVariables() {
    for (Column ids :
        List.of(
            labels("who", row -> "p" + row),
            numbers("n", row -> row + 101),
            numbers("n", row -> ROWS - row),
            numbers("PatientID", row -> row * 17 % 101),
            numbers("participant", row -> row * 17 % 101))) {
      assertThat(decide(DEFAULTS.family("*", "continuous"), ids).reason().toString())
          .isEqualTo("row id");
    }
  }

  @Test
  void idLikeAndDeclaredColumnsAreVariables() {
    for (Column column :
        List.of(
            numbers("rank", row -> row * 17 % ROWS),
            numbers("BID", row -> row * 17 % 101),
            labels("site_id", row -> "s" + row % 3))) {
      assertThat(decide(DEFAULTS, column).role()).isEqualTo(Role.VARIABLE);
    }
    assertThat(decide(DEFAULTS.block("x", "day"), numbers("day", row -> row)).role())
        .isEqualTo(Role.VARIABLE);
  }

  @Test
  void aDashBesideOneOtherLabelIsALevel() {
    Column strand = labels("strand", row -> row % 2 == 0 ? "pos" : "-");
    assertThat(decide(DEFAULTS, strand).role()).isEqualTo(Role.VARIABLE);
    Column answer = labels("answer", row -> List.of("yes", "no", "-").get(row % 3));
    assertRejected(DEFAULTS, answer, "like a marker");
  }

  @Test
  void constantEmptyAndDateColumnsAreLeftOutWithTheReason() {
    Column constant = numbers("c", _ -> 1);
    assertThat(decide(DEFAULTS, constant).reason().toString()).isEqualTo("constant");
    assertThat(decide(DEFAULTS.family("c", "bernoulli"), constant).role()).isEqualTo(Role.VARIABLE);
    assertThat(decide(DEFAULTS, numbers("e", _ -> Double.NaN)).reason().toString())
        .isEqualTo("no values");
    for (String date : List.of("2024-01-0%d", "%d/1/2024 9:30", "%d Jan 2024", "0%d.01.24")) {
      Column dates = labels("when", row -> date.formatted(1 + row % 9));
      assertThat(decide(DEFAULTS, dates).reason().toString()).startsWith("dates");
      assertRejected(DEFAULTS.covariates("when"), dates, "'when' holds dates");
    }
  }

  @Test
  void nonNumericTextFailsOnlyIfItsColumnIsUsed() {
    Column mixed = labels("x", row -> row == 6 ? "oops" : Double.toString(row / 8.0));
    for (TableSpec spec :
        List.of(DEFAULTS, DEFAULTS.family("x", "gaussian"), DEFAULTS.family("*", "gaussian"))) {
      assertRejected(spec, mixed, "t.csv", "'x'", "data row 7", "'oops'", "'missingMarkers'");
    }
    assertThat(decide(DEFAULTS.block("a", "a*"), mixed).role()).isEqualTo(Role.LEFT_OUT);
    assertThat(
            decide(DEFAULTS.reserve("x", "groups"), labels("x", row -> "g" + row % 2))
                .reason()
                .toString())
        .isEqualTo("groups");
    Column topCoded = labels("x", row -> row % 4 == 3 ? "3+" : Integer.toString(row % 4));
    assertThat(decide(DEFAULTS.family("x", "categorical"), topCoded).role())
        .isEqualTo(Role.VARIABLE);
    assertRejected(DEFAULTS, labels("share", row -> row + "%"), "'0%'", "plain number");
  }

  @Test
  void namesTheErrorAndTheNearestName() {
    Column k = numbers("visits", row -> row == 2 ? -1 : row % 5);
    assertRejected(DEFAULTS.block("x", "vists"), k, "Did you mean 'visits'?");
    assertRejected(DEFAULTS.block("x", "Vis*"), k, "matches 'Vis*'", "'visits'");
    assertRejected(DEFAULTS.block("x", "a*").block("y", "*1"), k, "'a1' is in two blocks");
    assertRejected(DEFAULTS.block("one", "a*").parents("one", "ome"), k, "Did you mean 'one'?");
    assertRejected(DEFAULTS.block("x", "a*").block("y", "b1").parents("x", "y"), k, "cycle");
    assertRejected(DEFAULTS.family("a1", "gausian"), k, "Did you mean 'gaussian'?");
    assertRejected(DEFAULTS.family("a1", "gamma:shap=2"), k, "Did you mean 'shape'?");
    assertRejected(DEFAULTS.family("visits", "poisson"), k, "data row 3", "'-1'");
    assertRejected(DEFAULTS.family("visits", "count"), k, "data row 3", "'-1'");
    assertRejected(DEFAULTS.weights("visits"), k, "data row 3", "a weight");
    assertRejected(DEFAULTS.offset("visits"), k, "data row 1", "above 0");
    assertRejected(DEFAULTS.weights("visits").covariates("visits"), k, "two uses");
    assertRejected(DEFAULTS.ignore("*"), k, "no variable remains");
  }

  @Test
  void rejectsTooFewRowsAndTooManyLevels() {
    Table tiny = new Table("t", List.of(new NumberColumn("x", new double[] {1, 5})));
    assertThatThrownBy(() -> DEFAULTS.describe(tiny, PLUGINS)).hasMessageContaining("at least 3");
    double[] codes = IntStream.range(0, 900).mapToDouble(row -> row % 300).toArray();
    Table many = new Table("t", List.of(new NumberColumn("x", codes)));
    assertThatThrownBy(() -> DEFAULTS.family("x", "categorical").describe(many, PLUGINS))
        .hasMessageContaining("300 levels, and the limit is 200");
  }

  @Provide
  Arbitrary<String> columnLists() {
    return joined("a1", "k", "t", "*", "?", "[", "]", "9-0", "a", ",", " ", "\\E", "$", "\n");
  }

  @Provide
  Arbitrary<String> families() {
    Arbitrary<String> names =
        Arbitraries.of(
            PLUGINS.getAll(FamilyProvider.class).stream().map(FamilyProvider::name).toList());
    Arbitrary<String> keys =
        Arbitraries.of("levels", "max", "knee", "cap", "shape", "size", "variance", "");
    Arbitrary<String> values = joined("0", "3", "-", "1e999", ".", ",", "|", "=", "u", ":");
    return Arbitraries.oneOf(
        names,
        values,
        names.flatMap(n -> keys.flatMap(k -> values.map(v -> n + ":" + k + "=" + v))));
  }

  private static Arbitrary<String> joined(String... pieces) {
    return Arbitraries.of(pieces).list().ofMaxSize(4).map(list -> String.join("", list));
  }

  @Property(tries = 500, seed = "1")
  void anyOptionsGiveADatasetOrAMessage(
      @ForAll("columnLists") String columns, @ForAll("families") String family) {
    for (TableSpec spec :
        List.of(
            DEFAULTS.block("x", columns),
            DEFAULTS.block("a", "*").parents("a", columns),
            DEFAULTS.weights(columns),
            DEFAULTS.offset(columns),
            DEFAULTS.family("k", family),
            DEFAULTS.family("t", family))) {
      try {
        Column text = labels("t", row -> "l" + row % 3);
        assertThat(describe(spec, numbers("k", row -> 1 + row % 3), text).dataset().rows())
            .isEqualTo(ROWS);
      } catch (InputException e) {
        assertThat(e.getMessage()).isNotBlank();
      }
    }
  }
}
