package org.bdmrf.app.cli;

import com.google.inject.Guice;
import com.google.inject.Injector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.bdmrf.app.Bdmrf;
import org.bdmrf.app.BdmrfModule;
import org.bdmrf.app.EngineChoice;
import org.bdmrf.app.console.Console;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Progress;
import org.bdmrf.task.Seeds;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The options of every command, and the services that they configure. */
@Command(
    sortOptions = false,
    sortSynopsis = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    parameterListHeading = "%n",
    footerHeading = "%nExamples:%n")
final class CommonOptions {
  static final String DEBUG = "--debug";

  /** Puts these options after a command's own in its help. */
  private static final int HELP_ORDER = 1000;

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--seed",
      order = HELP_ORDER,
      paramLabel = "N",
      description = "The seed of all random draws. Default: " + Seeds.DEFAULT + ".")
  private long seed = Seeds.DEFAULT;

  @Option(
      names = "--threads",
      order = HELP_ORDER + 1,
      paramLabel = "N",
      description = "Changes the speed, never the result. Default: all cores.")
  private int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--engine",
      order = HELP_ORDER + 2,
      paramLabel = "NAME",
      description = "Where the work runs: local (the default) or spark.")
  private String engine = EngineChoice.LOCAL.name();

  @Option(
      names = "--master",
      order = HELP_ORDER + 3,
      paramLabel = "URL",
      description = "For spark: the cluster, such as spark://HOST:7077.")
  private @Nullable String master;

  @Option(
      names = "--plugins",
      order = HELP_ORDER + 4,
      paramLabel = "DIR",
      description = "Add the plugin jars in this directory. Repeatable.")
  private List<Path> pluginDirectories = new ArrayList<>();

  @Option(
      names = {"-q", "--quiet"},
      order = HELP_ORDER + 5,
      description = "Show neither progress nor the summary.")
  private boolean quiet;

  @Option(names = DEBUG, order = HELP_ORDER + 6, description = "Show a failure's stack trace.")
  boolean debug;

  @Option(
      names = {"-h", "--help"},
      order = HELP_ORDER + 7,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  private @Nullable Injector injector;
  private @Nullable Plugins plugins;

  long seed() {
    return seed;
  }

  /** All of the command's options that the user gave, each once. */
  Set<OptionSpec> getMatchedOptions() {
    return command.commandLine().getParseResult().matchedOptionsSet();
  }

  Console console() {
    // Within another mixin, the spec is that mixin's, which has no parent.
    if (command.commandLine().getCommandSpec().root().userObject() instanceof Commands.Root root
        && root.console() != null) {
      return root.console();
    }
    return new Console(command.commandLine().getOut(), command.commandLine().getErr(), quiet);
  }

  /** Without directories to load, a table is read while the injector starts on another core. */
  Plugins plugins() {
    if (plugins == null) {
      plugins = pluginDirectories.isEmpty() ? Plugins.load() : getInstance(Plugins.class);
    }
    return plugins;
  }

  Engine engine() {
    return getInstance(Engine.class);
  }

  /** The entry point. It waits for the injector only once it needs the plugins or the engine. */
  Bdmrf bdmrf() {
    return new Bdmrf(this::plugins, this::engine, console());
  }

  /** Unwraps a failure: formatting Guice's own logs that it cannot read Java 25 classes. */
  private <T> T getInstance(Class<T> type) {
    if (injector == null) {
      EngineChoice choice = new EngineChoice(engine, Optional.ofNullable(master));
      injector =
          Guice.createInjector(
              new BdmrfModule(
                  choice,
                  threads,
                  pluginDirectories,
                  quiet ? Progress.NONE : console().createProgress()));
    }
    try {
      return injector.getInstance(type);
    } catch (RuntimeException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
