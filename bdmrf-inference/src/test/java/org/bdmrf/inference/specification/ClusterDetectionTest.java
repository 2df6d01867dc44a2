package org.bdmrf.inference.specification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterDetectionTest {
  private static final int ROW_COUNT = 600;
  private static final Plugins PLUGINS = Plugins.load();

  private final Random random = new Random(1);

  private static Column createColumn(String name, IntToDoubleFunction value) {
    return new NumberColumn(name, IntStream.range(0, ROW_COUNT).mapToDouble(value).toArray());
  }

  private List<Column> createColumns(int count, IntToDoubleFunction value) {
    return IntStream.range(0, count).mapToObj(i -> createColumn("v" + i, value)).toList();
  }

  private static DescribedTable describe(TableSpec spec, List<Column> columns) {
    return spec.describe(new Table("table.csv", columns), PLUGINS, Engine.sequential());
  }

  private DescribedTable describeWithIds(TableSpec spec, Column... ids) {
    List<Column> columns = new ArrayList<>(createColumns(2, _ -> random.nextGaussian()));
    columns.addAll(Arrays.asList(ids));
    return describe(spec, columns);
  }

  private static ClusterIndex findClusters(List<Column> columns) {
    return describe(new TableSpec(), columns).dataset().clusters();
  }

  private static List<Column> copyRows(List<Column> columns, IntUnaryOperator source) {
    int[] rows = IntStream.range(0, ROW_COUNT).map(source).toArray();
    return columns.stream().map(column -> column.selectRows(rows)).toList();
  }

  @ParameterizedTest
  @CsvSource({
    "school_id, 30",
    "record_id, 60",
    "connectionId, 100",
    "subject, 5",
    "USUBJID, 12",
    "famid, 300",
    "MRN, 40",
    "username, 25",
    "id_household, 200",
    "clinic no, 6",
    "patient, 20"
  })
  void aRepeatingIdNamesClusters(String name, int count) {
    DescribedTable described =
        describeWithIds(new TableSpec(), createColumn(name, row -> row % count));
    assertThat(described.dataset().graph().contains(name)).isFalse();
    assertThat(described.summary())
        .anyMatch(
            line -> line.startsWith("By '" + name + "', the rows form " + count + " clusters"))
        .contains("Left out '" + name + "' (cluster id).");
  }

  @ParameterizedTest
  @ValueSource(strings = {"patient", "family", "school"})
  void aNameThatARatingCouldHaveNeedsAdjacentRows(String name) {
    Column rating = createColumn(name, _ -> 1 + random.nextInt(7));
    assertThat(describeWithIds(new TableSpec(), rating).dataset().graph().contains(name)).isTrue();
    Column ids = createColumn(name, row -> Math.floorDiv(row, 100));
    assertThat(describeWithIds(new TableSpec(), ids).dataset().clusters().column()).isEqualTo(name);
  }

  @Test
  void repeatingEmailAddressesNameClustersButARatingNamedEmailDoesNot() {
    List<String> addresses =
        IntStream.range(0, ROW_COUNT).mapToObj(row -> "user" + row % 30 + "@example.org").toList();
    DescribedTable described =
        describeWithIds(
            new TableSpec(),
            LabelColumn.of("contact", addresses),
            createColumn("email", _ -> 1 + random.nextInt(7)));
    assertThat(described.dataset().clusters().column()).isEqualTo("contact");
    assertThat(described.dataset().graph().contains("contact")).isFalse();
    assertThat(described.dataset().graph().contains("email")).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"contact, user%d@example.org, 4", "patient_id, P%d, 8", "connectionId, c%d, 30"})
  void idsOfIndividualsNeverEnterTheModel(String name, String format, int count) {
    Column ids =
        LabelColumn.of(
            name,
            IntStream.range(0, ROW_COUNT).mapToObj(row -> format.formatted(row % count)).toList());
    for (TableSpec spec :
        List.of(
            new TableSpec().covariates(name),
            new TableSpec().block("all", "v*", name),
            new TableSpec().family(name, "categorical"))) {
      assertThatThrownBy(() -> describeWithIds(spec, ids))
          .hasMessageContainingAll("holds ids", "'person'", "recode");
    }
    DescribedTable described = describeWithIds(new TableSpec().independentRows(), ids);
    assertThat(described.dataset().graph().contains(name)).isFalse();
  }

  @Test
  void nestedIdsGiveTheOuterClustersAndCrossedOnesThePeople() {
    Column people = createColumn("subject", row -> Math.floorDiv(row, 10));
    Column schools = createColumn("school_id", row -> Math.floorDiv(row, 50));
    Column items = createColumn("item_id", row -> row % 100);
    DescribedTable nested = describeWithIds(new TableSpec(), people, schools);
    assertThat(nested.dataset().clusters().column()).isEqualTo("school_id");
    assertThat(nested.summary()).contains("Left out 'subject' (repeating id).");
    assertThat(describeWithIds(new TableSpec(), items, people).dataset().clusters().column())
        .isEqualTo("subject");
  }

  @Test
  void anIdThatStaysAVariableIsCategorical() {
    Column few = createColumn("site_id", row -> row % 4);
    Column picked = createColumn("site_id", row -> row % 12);
    for (DescribedTable described :
        List.of(
            describeWithIds(new TableSpec(), few),
            describeWithIds(new TableSpec().block("all", "v*", "site_id"), picked),
            describeWithIds(new TableSpec().independentRows(), picked))) {
      assertThat(described.dataset().clusters().isKnown()).isFalse();
      assertThat(described.decisions().getLast().variable().orElseThrow().family().name())
          .isEqualTo("categorical");
    }
  }

  @Test
  void aRowAndItsCopiesAreOneCluster() {
    List<Column> measurements = createColumns(4, _ -> random.nextGaussian());
    assertThat(findClusters(copyRows(measurements, row -> row % 450)).clusterOfRow())
        .containsExactly(IntStream.range(0, ROW_COUNT).map(row -> row % 450).toArray());
    List<Column> ratings = copyRows(createColumns(20, _ -> random.nextInt(5)), row -> row / 3);
    assertThat(describe(new TableSpec(), ratings).summary())
        .anyMatch(line -> line.startsWith("400 rows are copies"));
    assertThat(describe(new TableSpec().independentRows(), ratings).dataset().clusters())
        .isSameAs(ClusterIndex.NONE);
  }

  @Test
  void chanceTiesAreNoCopies() {
    double[] traits = random.doubles(ROW_COUNT, -2, 2).toArray();
    for (int count : new int[] {2, 5, 10, 20, 40}) {
      assertThat(findClusters(createColumns(count, _ -> random.nextInt(3))).isKnown()).isFalse();
      List<Column> symptoms =
          createColumns(count, row -> traits[row] + 0.7 * random.nextGaussian() > 0.5 ? 1 : 0);
      assertThat(findClusters(symptoms).isKnown()).as("%d symptoms", count).isFalse();
    }
    List<Column> skipped = createColumns(20, row -> row % 4 == 0 ? 0 : 1 + random.nextInt(5));
    assertThat(findClusters(skipped).isKnown()).isFalse();
  }

  @Test
  void rowsWithFrequenciesAreNoCopies() {
    List<Column> columns =
        new ArrayList<>(copyRows(createColumns(4, _ -> random.nextGaussian()), row -> row / 2));
    columns.add(createColumn("n", row -> 1 + row % 3));
    assertThat(describe(new TableSpec().frequencies("n"), columns).dataset().clusters().isKnown())
        .isFalse();
  }
}
