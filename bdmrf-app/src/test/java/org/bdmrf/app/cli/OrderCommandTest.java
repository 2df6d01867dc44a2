package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrderCommandTest {
  private static final List<String> BLOCKS =
      List.of("--block", "effect=y", "--block", "cause=x*", "--block", "other=z");

  @TempDir Path directory;
  private Path table;

  /** A collider, x1 → y ← x2, and an independent z. */
  @BeforeEach
  void writeTable() throws IOException {
    Random random = new Random(1);
    List<String> lines = new ArrayList<>(List.of("x1,x2,y,z"));
    for (int row = 0; row < 1000; row++) {
      double first = random.nextGaussian();
      double second = random.nextGaussian();
      lines.add(
          first
              + ","
              + second
              + ","
              + (first + second + random.nextGaussian())
              + ","
              + random.nextGaussian());
    }
    table = Files.write(directory.resolve("table.csv"), lines);
  }

  @Test
  void writesTheDirectionsAndFitsTheBestOrder() throws IOException {
    CommandRun run = CommandRun.assertSuccess(createArguments("one", "--threads", "1"));
    assertThat(run.out())
        .contains("cause -> effect: directed", "Unlinked pairs of blocks: 2", "Test of fit: ");
    assertThat(directory.resolve("one/directions.csv"))
        .content()
        .contains("cause,effect,directed,2,");
    assertThat(directory.resolve("one/edges.csv")).content().contains("x1,y,", "x2,y,");
    assertThat(Files.readAllLines(directory.resolve("one/orders.csv"))).hasSize(1 + 6 + 1);

    CommandRun.assertSuccess(createArguments("two", "--threads", "2"));
    for (String name : List.of("orders.csv", "directions.csv", "nodes.csv")) {
      assertThat(directory.resolve("two").resolve(name))
          .hasSameBinaryContentAs(directory.resolve("one").resolve(name));
    }
  }

  @Test
  void priorKnowledgeOutranksTheData() {
    assertThat(
            CommandRun.assertSuccess(createArguments("out", "--before", "effect,other,cause"))
                .out())
        .contains("Best order: effect -> other -> cause.", "effect -> cause: assumed");
  }

  @Test
  void rejectsInvalidBlocksAndKnowledge() {
    assertThat(CommandRun.assertInputError("order", table, "--out", directory.resolve("out")))
        .contains("from 2 to 12 blocks", "--block");
    assertThat(CommandRun.assertInputError(createArguments("out", "--before", "cause")))
        .contains("two or more");
    assertThat(CommandRun.assertInputError(createArguments("out", "--before", "cause,efect")))
        .contains("'efect'");
    assertThat(
            CommandRun.assertInputError(
                createArguments(
                    "out", "--before", "cause,other,effect", "--before", "effect,cause")))
        .contains("cycle");
    assertThat(CommandRun.assertInputError(createArguments("out", "--parents", "other=effect")))
        .contains("--parents", "--before");
    assertThat(CommandRun.assertInputError(createArguments("out", "--lag", "1"))).contains("--lag");
    assertThat(directory.resolve("out")).doesNotExist();
  }

  private Object[] createArguments(String outputName, String... options) {
    return Stream.of(
            List.of("order", table, "--out", directory.resolve(outputName)),
            BLOCKS,
            List.of(options))
        .flatMap(List::stream)
        .toArray();
  }
}
