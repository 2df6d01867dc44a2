package org.bdmrf.app.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutlierOptionTest {
  @TempDir Path directory;

  @Test
  void aStraightLinerIsListedByRowNumberUnlessKept() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("a,b,c,d,e,f,g,h,i,j"));
    for (int row = 0; row < 100; row++) {
      lines.add(random.ints(10, 1, 6).mapToObj(Integer::toString).collect(joining(",")));
    }
    lines.set(7, "3,3,3,3,3,3,3,3,3,3");
    Path table = Files.write(directory.resolve("t.csv"), lines);
    Path out = directory.resolve("out");

    CommandRun run = CommandRun.assertSuccess("fit", table, "--out", out);
    assertThat(run.out()).contains("Down-weighted 1 outlying row,");
    assertThat(Files.readAllLines(out.resolve("outliers.csv")))
        .containsExactly("row,weight,reason", "7,0.01,straight-lining");
    assertThat(out.resolve("report.html")).content().contains("Outlying rows were down-weighted");

    CommandRun.assertSuccess("fit", table, "--outliers", "keep", "--out", out);
    assertThat(Files.readAllLines(out.resolve("outliers.csv"))).hasSize(1);
    assertThat(out.resolve("model.json")).content().contains("outliers keep");
  }
}
