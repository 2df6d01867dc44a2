package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.bdmrf.data.Table;
import org.bdmrf.io.table.TableReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurveyTutorialTest {
  @TempDir Path directory;

  @Test
  void runsAsShownAndGivesTheNumbersThatItReports() throws IOException {
    ManualPage page = ManualPage.named("tutorial-survey.md");
    new PageShell(directory, true).runPage(page);

    Table edges = new TableReader().read(directory.resolve("network/edges.csv")).table();
    Object[] strongest =
        Stream.of("strength", "strength_lower", "strength_upper")
            .map(name -> Double.valueOf(edges.column(name).formatCell(0)))
            .toArray();
    assertThat(page.text())
        .contains(String.format(Locale.ROOT, "(%.2f, 95%% CI %.2f to %.2f)", strongest));
    assertThat(Files.readAllLines(directory.resolve("network/centrality-differences.csv")))
        .filteredOn(line -> line.startsWith("strength,low_mood,") && line.endsWith(",false"))
        .map(line -> line.split(",", -1)[2])
        .containsExactly("worried");
  }
}
