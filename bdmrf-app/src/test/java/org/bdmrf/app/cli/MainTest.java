package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.bdmrf.app.console.OptionNames;
import org.bdmrf.data.Setting;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class MainTest {
  @Test
  void listsCommandsAndVersion() {
    assertThat(CommandRun.assertSuccess("--help").out()).contains("plugins");
    assertThat(CommandRun.assertSuccess("--version").out()).matches("bdmrf \\d+\\.\\d+\\S+\\s+");
    assertThat(CommandRun.assertSuccess("plugins").out()).startsWith("kind");
  }

  @Test
  void everyCommandHasHelpWithExamples() {
    for (String name : Commands.createParser().getSubcommands().keySet()) {
      assertThat(CommandRun.assertSuccess(name, "--help").out())
          .contains("Examples:", "bdmrf " + name);
    }
  }

  @Test
  void theReferenceListsEveryCommand() throws IOException {
    String reference = Files.readString(Path.of("../docs/commands.md"));
    for (String name : Commands.createParser().getSubcommands().keySet()) {
      assertThat(reference).contains("| `" + name);
    }
  }

  @Test
  void everySettingRendersAsAnOptionThatExists() {
    assertThat(Stream.of(Setting.values()).map(OptionNames::of)).isSubsetOf(listOptions());
  }

  /** The options of every command, with the negated forms. */
  static List<String> listOptions() {
    return Commands.createFullParser().getSubcommands().values().stream()
        .map(CommandLine::getCommandSpec)
        .flatMap(spec -> Stream.of(spec.optionsMap(), spec.negatedOptionsMap()))
        .flatMap(options -> options.keySet().stream())
        .toList();
  }

  @Test
  void rejectsInvalidArguments() {
    assertThat(CommandRun.assertInputError()).contains("Commands:");
    assertThat(CommandRun.assertInputError("plugns")).contains("plugns", "plugins");
    assertThat(CommandRun.assertInputError("plugins", "--seed", "x"))
        .contains("--seed", "bdmrf plugins --help");
  }

  @Test
  void showsAStackTraceOnlyOnRequest() {
    assertThat(CommandRun.assertInputError("plugins", "--plugins", "absent")).contains("absent");
    assertThat(CommandRun.of("plugins", "--plugins", "absent", "--debug").err()).contains("\tat ");
  }

  @Test
  void aFailedWriteToStandardOutputIsReported() {
    PrintWriter closed = new PrintWriter(new StringWriter());
    closed.close();
    StringWriter err = new StringWriter();
    assertThat(Main.run(closed, new PrintWriter(err), "--version")).isEqualTo(1);
    assertThat(err.toString()).contains("standard output");
  }
}
