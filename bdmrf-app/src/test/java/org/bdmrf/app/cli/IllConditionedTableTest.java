package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/**
 * Whatever the numbers, every file is finite and a saved model reloads, normalizes and can be drawn
 * from. Only a table that leaves nothing to fit may be rejected.
 */
class IllConditionedTableTest {
  private Path directory;

  @BeforeTry
  void createDirectory() throws IOException {
    directory = Files.createTempDirectory("ill-conditioned");
  }

  @AfterTry
  void deleteDirectory() throws IOException {
    try (Stream<Path> files = Files.walk(directory)) {
      for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(file);
      }
    }
  }

  @Property(tries = 30, seed = "1", shrinking = ShrinkingMode.OFF)
  void resultsAreFiniteAndUsable(@ForAll @IntRange(max = 1_000_000) int seed) throws IOException {
    IllConditionedTable generated = new IllConditionedTable(seed);
    Path table = Files.write(directory.resolve("table.csv"), generated.lines());
    Path out = directory.resolve("results" + seed);
    List<Object> arguments = new ArrayList<>(List.of(generated.command(), table, "--out", out));
    arguments.addAll(generated.options());
    CommandRun run = CommandRun.of(arguments.toArray());
    if (run.status() != 0) {
      assertThat(run.err()).containsAnyOf("no variable remains", "effective sample size");
      return;
    }
    if (generated.command().equals("fit")) {
      Path model = out.resolve("model.json");
      CommandRun.assertSuccess("check", model);
      CommandRun.assertSuccess("simulate", model, "--rows", 20, "--out", out.resolve("rows.csv"));
      CommandRun.assertSuccess("predict", model, table, "--out", out.resolve("predicted.csv"));
    }
    try (Stream<Path> files = Files.list(out)) {
      for (Path file : files.toList()) {
        String withoutCode = Files.readString(file).replaceAll("(?s)<script>.*?</script>", "");
        assertThat(withoutCode).as("%s", file).doesNotContain("NaN", "Infinity");
      }
    }
  }

  /**
   * Counts that trap a neighbour, numbers too large to have halves, an eta past its limit, a parent
   * far narrower than its family, Gibbs chains that never move, and a far mode at which a rate
   * overflows.
   */
  @Example
  void regressionSeedsGiveUsableResults() throws IOException {
    for (int seed :
        List.of(273, 797, 743, 60164, 10308, 30130, 50193, 110741, 700351, 800040, 2718181)) {
      resultsAreFiniteAndUsable(seed);
    }
  }
}
