package org.bdmrf.app.cli.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.bdmrf.data.Table;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.output.OutputFile;
import org.bdmrf.io.table.TableReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Serves a command that no client knows. */
@Timeout(60)
class WorkerTest {
  private static final double[] VALUES = {0.1 + 0.2, Double.MIN_VALUE, Double.NaN};
  private static final Map<String, Object> TABLE =
      Map.of("names", new String[] {"=x"}, "columns", List.of(Map.of("values", VALUES)));

  private final CopyCommand command = new CopyCommand();

  @Command(name = "copy")
  static final class CopyCommand implements Runnable {
    @Parameters(paramLabel = "DATA")
    Path data;

    @Option(names = "--out", paramLabel = "FILE")
    Path out;

    @Option(names = "--new-group", paramLabel = "NAME=COLUMNS")
    List<String> groups = new ArrayList<>();

    @Option(names = "--pair", paramLabel = "A,B")
    List<String> pairs = new ArrayList<>();

    @Option(names = "--word", paramLabel = "WORD")
    List<String> words = new ArrayList<>();

    @Option(names = "--engine")
    String engine;

    @Override
    public void run() {
      Table table = new TableReader().read(data).table();
      OutputFile.at(out, List.of(data)).write(Csv.of(List.of("=x"), csv -> csv.rows(table)));
    }
  }

  private Fields sendRequest(Map<String, Object> options) throws IOException {
    Pipe requests = Pipe.open();
    Pipe responses = Pipe.open();
    Worker worker =
        new Worker(
            (_, _) ->
                new CommandLine(CommandLine.Model.CommandSpec.create()).addSubcommand(command),
            CommandLine::execute,
            List.of());
    Thread.startVirtualThread(() ->
        worker.serve(
            Channels.newInputStream(requests.source()),
            Channels.newOutputStream(responses.sink())));
    try (Pipe.SinkChannel sink = requests.sink();
        InputStream in = Channels.newInputStream(responses.source())) {
      new ValueWriter(Channels.newOutputStream(sink))
          .send(
              Map.of(
                  "command",
                  "copy",
                  "directory",
                  ".",
                  "parameters",
                  List.of(TABLE),
                  "options",
                  options));
      in.skipNBytes("bdmrf-worker 1\n".length());
      return Fields.of(new ValueReader(in).readValue());
    }
  }

  @Test
  void returnsNumbersAndNamesUnchanged() throws IOException {
    Fields table = Fields.of(Fields.of(sendRequest(Map.of()).get("files")).get("out.csv"));

    assertThat(table.getString("names")).isEqualTo("=x");
    assertThat(Fields.of(((List<?>) table.get("columns")).getFirst()).get("values"))
        .isEqualTo(VALUES);
    assertThat(command.out).doesNotExist();
  }

  @Test
  void spellsEachOptionAsItsDeclarationImplies() throws IOException {
    String[] two = {"a", "b"};
    sendRequest(
        Map.of("new_groups", Map.of("entries", Map.of("g", two)), "pair", two, "word", two));

    assertThat(command.groups).containsExactly("g=a,b");
    assertThat(command.pairs).containsExactly("a,b");
    assertThat(command.words).containsExactly("a", "b");
  }

  @Test
  void asksForARestartToUseAnotherEngine() throws IOException {
    Fields response = sendRequest(Map.of("engine", "spark"));

    assertThat(response.getString("type")).isEqualTo("restart");
    assertThat(response.getString("arguments")).isEqualTo("--engine=spark");
  }
}
