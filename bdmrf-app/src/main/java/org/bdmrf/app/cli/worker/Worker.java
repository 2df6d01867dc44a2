package org.bdmrf.app.cli.worker;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.ToIntBiFunction;
import org.bdmrf.app.EngineChoice;
import org.bdmrf.app.console.Console;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Spelling;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.output.MemoryFiles;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Answers a client's requests, one at a time, each by running one command. */
public final class Worker {
  public static final String COMMAND_NAME = "worker";

  /** Precedes the first value. Its number changes with the protocol. */
  private static final String GREETING = "bdmrf-worker 1\n";

  private static final String PLUGINS = "--plugins";
  private static final String ENGINE = "--engine";

  private final BiFunction<Console, String, CommandLine> parserFactory;
  private final ToIntBiFunction<CommandLine, String[]> runner;
  private final List<String> launchArguments;

  /**
   * Takes the command line's operations as functions, since its package depends on this one.
   *
   * @param parserFactory creates the parser of a named command that reports to a console
   * @param runner runs arguments, and returns the exit status
   * @param launchArguments the engine's options with which this process was started
   */
  public Worker(
      BiFunction<Console, String, CommandLine> parserFactory,
      ToIntBiFunction<CommandLine, String[]> runner,
      List<String> launchArguments) {
    this.parserFactory = parserFactory;
    this.runner = runner;
    this.launchArguments = List.copyOf(launchArguments);
  }

  /** Returns as soon as the input ends, even while a command is running on its daemon thread. */
  public void serve(InputStream in, OutputStream out) {
    ValueReader reader = new ValueReader(in);
    ValueWriter client = new ValueWriter(out);
    Executor executor = Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory());
    try {
      out.write(GREETING.getBytes(StandardCharsets.US_ASCII));
      while (true) {
        Fields request = Fields.of(reader.readValue());
        executor.execute(() -> client.send(respond(request, client)));
      }
    } catch (EOFException _) {
      // The client has closed the worker, or has ended.
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, Object> respond(Fields request, ValueWriter client) {
    try {
      return runCommand(request, client);
    } catch (InputException e) {
      return createError(ExitCode.USAGE, String.valueOf(e.getMessage()));
    } catch (RuntimeException | Error e) { // The client would otherwise wait forever.
      return createError(ExitCode.SOFTWARE, "An internal error: " + e + ".");
    }
  }

  private Map<String, Object> runCommand(Fields request, ValueWriter client) {
    StringWriter summary = new StringWriter();
    StringWriter errors = new StringWriter();
    ClientConsole console = new ClientConsole(client, summary);
    String name = request.getString("command");
    CommandLine parser =
        parserFactory
            .apply(console, name)
            .setOut(new PrintWriter(summary))
            .setErr(new PrintWriter(errors));
    CommandLine command = parser.getSubcommands().get(name);
    if (name.equals(COMMAND_NAME)) {
      throw new InputException("The package starts the command '%s' itself.", name);
    }
    if (command == null) {
      throw new InputException(
          "There is no command '%s'. %s",
          name, Spelling.formatSuggestion(name, parser.getSubcommands().keySet()));
    }
    if (request.has("describe")) {
      console.print(describeOptions(command.getCommandSpec()));
      return console.createResponse(Map.of());
    }
    Invocation invocation = new Invocation(command.getCommandSpec(), request);
    List<String> required = listLaunchArguments(invocation);
    if (!required.isEmpty() && !required.equals(launchArguments)) {
      return Map.of("type", "restart", "arguments", required.toArray(String[]::new));
    }
    int status =
        new MemoryFiles(invocation.getInputs(), console::addFile)
            .runMounted(
                () -> runner.applyAsInt(parser, invocation.getArguments().toArray(String[]::new)));
    List<String> plugins = invocation.listValues(PLUGINS);
    return status == ExitCode.OK
        ? console.createResponse(
            plugins.isEmpty() ? Map.of() : Map.of("plugins", plugins.toArray(String[]::new)))
        : createError(status, errors.toString());
  }

  private static Content describeOptions(CommandSpec command) {
    return Csv.of(
        List.of("option", "value", "description"),
        csv -> {
          for (OptionSpec option : command.options()) {
            if (!option.usageHelp()) {
              csv.text(Invocation.formatName(option.longestName()));
              csv.text(option.typeInfo().isBoolean() ? "true|false" : option.paramLabel());
              csv.text(ClientConsole.translateText(String.join(" ", option.description())))
                  .endRow();
            }
          }
        });
  }

  /** A cluster's engine lasts as long as the process, whose class path must also suit it. */
  private static List<String> listLaunchArguments(Invocation invocation) {
    List<String> arguments = new ArrayList<>();
    if (!invocation.listValues(ENGINE).stream().allMatch(EngineChoice.LOCAL.name()::equals)) {
      for (String option : List.of(ENGINE, "--master", PLUGINS)) {
        invocation.listValues(option).forEach(value -> arguments.add(option + "=" + value));
      }
    }
    return arguments;
  }

  private static Map<String, Object> createError(int status, String text) {
    String message =
        text.replaceAll("(?m)^bdmrf: |^See 'bdmrf .*", "")
            .replaceAll("'(--[a-z-]+)(=\\w+)?'", "$1")
            .strip();
    return Map.of(
        "type",
        status == ExitCode.USAGE ? "input_error" : "error",
        "message",
        ClientConsole.translateText(message));
  }
}
