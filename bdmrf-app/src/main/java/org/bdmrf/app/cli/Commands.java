package org.bdmrf.app.cli;

import java.util.List;
import org.bdmrf.app.Bdmrf;
import org.bdmrf.app.console.Console;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;

/** The commands by name, in the order of the help. */
final class Commands {
  private static final List<Class<?>> ALL =
      List.of(
          // One to a line.
          ExampleCommand.class,
          InspectCommand.class,
          PrepareCommand.class,
          FitCommand.class,
          BootstrapCommand.class,
          CompareCommand.class,
          OrderCommand.class,
          PathCommand.class,
          PlotCommand.class,
          InferCommand.class,
          ConditionCommand.class,
          ExportCommand.class,
          SimulateCommand.class,
          PredictCommand.class,
          PowerCommand.class,
          CheckCommand.class,
          StructureCommand.class,
          PaperCommand.class,
          PluginsCommand.class,
          CompletionCommand.class,
          WorkerCommand.class);

  private Commands() {}

  /**
   * The parser for these arguments. Describing a command to picocli takes milliseconds, so all but
   * the one that the first argument names get only their line in the help.
   */
  static CommandLine createParser(String... arguments) {
    return createCommandParser(null, arguments.length == 0 ? "" : arguments[0]);
  }

  /** The parser of one command, which reports to {@code console} if that is given. */
  @SuppressWarnings("deprecation") // Nothing else makes a quote in a list an ordinary character.
  static CommandLine createCommandParser(@Nullable Console console, String name) {
    CommandLine parser = new CommandLine(new Root(console));
    for (Class<?> command : ALL) {
      Command annotation = command.getAnnotation(Command.class);
      boolean named = annotation.name().equals(name);
      parser.addSubcommand(annotation.name(), named ? command : createStub(annotation));
    }
    return parser
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .setSplitQuotedStrings(true);
  }

  /** The parser that knows every option of every command. */
  static CommandLine createFullParser() {
    CommandLine parser = new CommandLine(new Root(null));
    ALL.forEach(parser::addSubcommand);
    return parser;
  }

  private static CommandSpec createStub(Command annotation) {
    CommandSpec createStub = CommandSpec.create();
    createStub.usageMessage().description(annotation.description());
    return createStub;
  }

  @Command(
      name = "bdmrf",
      description = "Learns which variables of a mixed-type table depend directly on which.",
      mixinStandardHelpOptions = true,
      versionProvider = Version.class,
      usageHelpWidth = 100,
      synopsisSubcommandLabel = "COMMAND",
      commandListHeading = "%nCommands:%n",
      footer = "%nSee 'bdmrf COMMAND --help' for a command's options and examples.")
  record Root(@Nullable Console console) {}

  private static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      return new String[] {"bdmrf " + Bdmrf.version()};
    }
  }
}
