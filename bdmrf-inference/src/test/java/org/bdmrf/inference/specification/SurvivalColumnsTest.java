package org.bdmrf.inference.specification;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.model.Block;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SurvivalColumnsTest {
  private static final Plugins PLUGINS = Plugins.load();
  private static final int ROW_COUNT = 60;

  @ParameterizedTest
  @CsvSource({
    "status, 1|0",
    "status, 2|1",
    "event, TRUE|FALSE",
    "died, Yes|No",
    "vital_status, Dead|alive",
    "OS_STATUS, 1:DECEASED|0:LIVING",
    "DFS_STATUS, 1:Recurred/Progressed|0:DiseaseFree",
    "DSS_STATUS, 1:DEAD WITH TUMOR|0:ALIVE OR DEAD TUMOR FREE",
    "died, 1 = Yes|2 = No",
    "censored, dead|alive",
    "status, 0:dead|1:alive",
    "status, relapse|no relapse"
  })
  void theFirstLabelIsReadAsTheEvent(String name, String labels) {
    Dataset data =
        describe(new TableSpec().survival("time", name), createTable("time", name, labels));

    assertThat(listEvents(data)).startsWith(true, false, true, false);
  }

  @ParameterizedTest
  @CsvSource({
    "censored, 1|0",
    "CNSR, 0|1",
    "alive, no|yes",
    "status, 2|0|1",
    "status, A|B",
    "status, 1|-1",
    "status, Died of Disease|Died of Other Causes|Living"
  })
  void anAmbiguousCodingNeedsItsEventNamed(String name, String labels) {
    Table table = createTable("time", name, labels);

    assertThatThrownBy(() -> describe(new TableSpec().survival("time", name), table))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("ambiguous", "time," + name + "=");
    assertThat(
            listEvents(
                describe(
                    new TableSpec().survival("time", name, labels.split("\\|", -1)[0]), table)))
        .startsWith(true, false);
  }

  @ParameterizedTest
  @CsvSource({
    "time, status, 1|0",
    "OS_MONTHS, OS_STATUS, 1:DECEASED|0:LIVING",
    "OS.time, OS, 1|0",
    "futime, fustat, 1|0",
    "days_to_last_followup, vital_status, Dead|Alive",
    "time, status, 0|1|2",
    "Overall Survival (Months), Overall Survival Status, 1|0",
    "stroke_years, stroke_event, 1|0",
    "rfstime, status, 1|0",
    "time, DEATH_EVENT, 1|0",
    "survivalTime, censored, yes|no"
  })
  void anUndeclaredPairIsRefused(String time, String status, String labels) {
    Table table = createTable(time, status, labels);

    assertThatThrownBy(() -> describe(new TableSpec(), table))
        .hasMessageContaining("look like a censored time");
    assertThat(describe(new TableSpec().family(time, "continuous"), table).graph().size())
        .isEqualTo(3);
  }

  @ParameterizedTest
  @CsvSource({
    "reaction_time, correct, 1|0", "reaction_time, status, 1|0",
        "smoking_years, smoking_status, 1|0",
    "years_education, marital_status, 1|2", "time, status, single|married",
        "sleep_duration, event, 1|0",
    "time, treatment, 1|0", "age_years, died, 1|0"
  })
  void anOrdinaryPairIsFitted(String time, String status, String labels) {
    assertThat(describe(new TableSpec(), createTable(time, status, labels)).graph().size())
        .isEqualTo(3);
  }

  @Test
  void eachOutcomeGetsALastBlockOfItsOwn() {
    List<Column> columns = new ArrayList<>(createTable("os_time", "os", "1|0").columns());
    columns.addAll(createTable("pfs_time", "pfs", "0|1").columns().subList(1, 3));
    TableSpec spec =
        new TableSpec()
            .block("markers", "x")
            .block("outcomes", "os*,pfs*")
            .survival("os_time", "os")
            .survival("pfs_time", "pfs");

    List<Block> blocks = describe(spec, new Table("cohort", columns)).graph().blocks();

    assertThat(blocks).extracting(Block::name).containsExactly("markers", "os_time", "pfs_time");
    assertThat(blocks.getLast().parents()).containsExactly("markers");
  }

  @Test
  void badCellsAreNamed() {
    TableSpec spec = new TableSpec().survival("time", "status");
    Table table = createTable("time", "status", "1|0");
    ((NumberColumn) table.column("time")).values()[4] = -2.5;

    assertThatThrownBy(() -> describe(spec, table)).hasMessageContaining("data row 5: '-2.5'");
    assertThatThrownBy(() -> describe(spec, createTable("time", "status", "0")))
        .hasMessageContaining("marks no event");
  }

  private static Dataset describe(TableSpec spec, Table table) {
    return spec.describe(table, PLUGINS).dataset();
  }

  private static List<Boolean> listEvents(Dataset data) {
    return IntStream.range(0, ROW_COUNT)
        .mapToObj(row -> CensoredFamily.isEvent(data.values().getLast()[row]))
        .toList();
  }

  /** The status cycles through the labels. */
  private static Table createTable(String time, String status, String labels) {
    Random random = new Random(1);
    String[] cycle = labels.split("\\|", -1);
    List<String> cells =
        IntStream.range(0, ROW_COUNT).mapToObj(row -> cycle[row % cycle.length]).toList();
    return new Table(
        "cohort",
        List.of(
            new NumberColumn("x", random.doubles(ROW_COUNT).toArray()),
            new NumberColumn(time, random.doubles(ROW_COUNT, 0, 50).toArray()),
            cells.stream().allMatch(LabelColumn::isNumber)
                ? new NumberColumn(
                    status, cells.stream().mapToDouble(Double::parseDouble).toArray())
                : LabelColumn.of(status, cells)));
  }
}
