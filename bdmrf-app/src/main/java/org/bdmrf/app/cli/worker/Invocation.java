package org.bdmrf.app.cli.worker;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.bdmrf.app.Bdmrf;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Spelling;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.MemoryFiles;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * A request as a command line with in-memory inputs. The command's own declarations decide how each
 * value is spelled, so a client knows no option.
 */
final class Invocation {
  /** The name of an in-memory output that is one file. */
  static final String OUTPUT_FILE = "out.csv";

  static final Path OUTPUT_DIRECTORY = MemoryFiles.ROOT.resolve("outputs");
  private static final String OUTPUT_OPTION = "--out";
  private static final String[] TRUE = {"true"};

  private final CommandSpec command;
  private final Path workingDirectory;
  private final List<String> arguments = new ArrayList<>();
  private final Map<Path, Content> inputs = new HashMap<>();

  Invocation(CommandSpec command, Fields request) {
    this.command = command;
    workingDirectory = Path.of(request.getString("directory"));
    arguments.add(command.name());
    Fields options = Fields.of(request.get("options"));
    options.entries().forEach((name, value) -> addOption(findOption(name), value));
    if (!options.has("out") && command.findOption(OUTPUT_OPTION) != null) {
      addOption(command.findOption(OUTPUT_OPTION), TRUE);
    }
    List<?> parameters = (List<?>) request.get("parameters");
    List<PositionalParamSpec> declared = command.positionalParameters();
    if (declared.isEmpty() && !parameters.isEmpty()) {
      throw new InputException("%s takes only named options.", command.name());
    }
    for (int index = 0; index < parameters.size(); index++) {
      addParameter(declared.get(Math.min(index, declared.size() - 1)), parameters.get(index));
    }
  }

  List<String> getArguments() {
    return arguments;
  }

  /** The values of an option, with paths made absolute. */
  List<String> listValues(String option) {
    return arguments.stream()
        .filter(argument -> argument.startsWith(option + "="))
        .map(argument -> argument.substring(option.length() + 1))
        .toList();
  }

  Map<Path, Content> getInputs() {
    return inputs;
  }

  /** {@code held_out} for {@code --held-out}. */
  static String formatName(String option) {
    return option.replaceFirst("^-+", "").replace('-', '_');
  }

  /**
   * Also accepts a plural or a singular, and the trailing underscore that Python needs after a
   * keyword.
   */
  private OptionSpec findOption(String name) {
    String option = "--" + name.replaceFirst("_$", "").replace('_', '-');
    return Stream.of(
            option, option + "s", option.replaceFirst("s$", ""), option.replaceFirst("ies$", "y"))
        .map(command::findOption)
        .filter(known -> known != null && !known.usageHelp())
        .findFirst()
        .orElseThrow(() ->
            new InputException(
                "%s has no option '%s'. %s",
                command.name(),
                name,
                Spelling.formatSuggestion(
                    name,
                    command.options().stream()
                        .filter(known -> !known.usageHelp())
                        .map(known -> formatName(known.longestName()))
                        .toList())));
  }

  private void addOption(OptionSpec option, Object value) {
    String name = option.longestName();
    if (option.typeInfo().isBoolean()) {
      String flag = joinValues(value);
      if (!flag.matches("true|false")) {
        throw new InputException("%s must be true or false, not '%s'.", name, flag);
      }
      if (flag.equals("true") || option.negatable()) {
        arguments.add(flag.equals("true") ? name : "--no" + name.substring(1));
      }
      return;
    }
    List<String> values =
        option.auxiliaryTypes()[0] == Path.class
            ? resolvePaths(option, formatName(name), value)
            : formatOccurrences(option, value);
    values.forEach(text -> arguments.add(name + "=" + text));
  }

  /** A map, which only a parameter such as {@code [NAME=]DATA} takes, names each of its files. */
  private void addParameter(PositionalParamSpec parameter, Object value) {
    if (parameter.isMultiValue() && value instanceof Map<?, ?> && Fields.of(value).has("entries")) {
      Fields.of(Fields.of(value).get("entries"))
          .entries()
          .forEach((name, file) ->
              resolvePaths(parameter, name, file)
                  .forEach(path -> arguments.add(name + "=" + path)));
      return;
    }
    String name = parameter.paramLabel().replaceFirst(".*\\W", "").toLowerCase(Locale.ROOT);
    boolean isPath = value instanceof String[] strings && strings.length == 1;
    if (!isPath && !(value instanceof Map<?, ?>)) {
      throw createTypeError(name);
    }
    arguments.addAll(resolvePaths(parameter, name, value));
  }

  /** A table, an earlier result and {@code true}, which requests an output, are paths in memory. */
  private List<String> resolvePaths(ArgSpec argument, String name, Object value) {
    if (!(value instanceof Map<?, ?>)) {
      return listItems(value).stream()
          .filter(text -> !text.equals("false"))
          .map(text ->
              (text.equals("true") ? getOutputPath(argument, name) : resolvePath(text)).toString())
          .toList();
    }
    Fields fields = Fields.of(value);
    if (fields.has("output")) {
      return List.of(OUTPUT_DIRECTORY.resolve(fields.getString("output")).toString());
    }
    Path path = allocatePath(name);
    if (fields.has("columns")) {
      inputs.put(path, FileCodec.decode(name, value));
      return List.of(path.toString());
    }
    if (!fields.has("files")) {
      throw createTypeError(name);
    }
    Fields files = Fields.of(fields.get("files"));
    files
        .entries()
        .forEach(
            (file, content) -> inputs.put(path.resolve(file), FileCodec.decode(file, content)));
    return List.of(selectFile(argument, path, files).toString());
  }

  private static InputException createTypeError(String name) {
    return new InputException("'%s' must be a data frame, a matrix, a result or a path.", name);
  }

  /** The part of an earlier result that an argument stands for. */
  private static Path selectFile(ArgSpec argument, Path directory, Fields files) {
    String label = argument.paramLabel();
    if (label.matches("DIR|RESULTS")) {
      return directory;
    }
    String name = label.equals("MODEL") ? Bdmrf.MODEL_FILE : OUTPUT_FILE;
    if (files.keys().size() != 1 && !files.has(name)) {
      throw new InputException("The result that was passed as %s has no %s.", label, name);
    }
    return directory.resolve(files.has(name) ? name : files.keys().iterator().next());
  }

  private Path allocatePath(String name) {
    String stem = name.replaceAll("[^\\p{L}\\p{N}_-]", "_");
    Path path = MemoryFiles.ROOT.resolve(stem);
    for (int suffix = 2; isAllocated(path); suffix++) {
      path = MemoryFiles.ROOT.resolve(stem + suffix);
    }
    return path;
  }

  private boolean isAllocated(Path path) {
    return path.equals(OUTPUT_DIRECTORY)
        || inputs.keySet().stream().anyMatch(input -> input.startsWith(path));
  }

  private static Path getOutputPath(ArgSpec argument, String name) {
    return OUTPUT_DIRECTORY.resolve(
        name + (argument.paramLabel().equals("MODEL") ? ".json" : ".csv"));
  }

  private Path resolvePath(String text) {
    return text.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), text.substring(2))
        : workingDirectory.resolve(text);
  }

  /**
   * A map gives one {@code KEY=VALUES} for each entry. A list repeats the option, unless one
   * occurrence takes the whole list, as a label such as {@code TIME,EVENT} shows.
   */
  private static List<String> formatOccurrences(OptionSpec option, Object value) {
    if (value instanceof Map<?, ?>) {
      if (!Fields.of(value).has("entries")) {
        throw new InputException(
            "%s takes %s, not a table or a result.", option.longestName(), option.paramLabel());
      }
      return Fields.of(Fields.of(value).get("entries")).entries().entrySet().stream()
          .map(entry -> entry.getKey() + "=" + joinValues(entry.getValue()))
          .toList();
    }
    List<String> items = listItems(value);
    boolean isTuple =
        option.paramLabel().contains(",") && items.stream().noneMatch(item -> item.contains(","));
    return items.isEmpty() || (option.isMultiValue() && !isTuple)
        ? items
        : List.of(String.join(",", items));
  }

  private static String joinValues(Object value) {
    return String.join(",", listItems(value));
  }

  private static List<String> listItems(Object value) {
    return switch (value) {
      case String[] strings -> List.of(strings);
      case double[] numbers -> Arrays.stream(numbers).mapToObj(NumberColumn::format).toList();
      case List<?> items -> items.stream().map(Invocation::joinValues).toList();
      default ->
          throw new InputException(
              "An option's value is nested too deeply; pass strings or numbers.");
    };
  }
}
