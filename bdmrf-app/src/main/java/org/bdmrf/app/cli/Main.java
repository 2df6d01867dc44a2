package org.bdmrf.app.cli;

import com.google.inject.Guice;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.bdmrf.app.BdmrfModule;
import org.bdmrf.registry.Plugins;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

/** Runs one command. The exit status is 0 for success, 2 for invalid input and 1 otherwise. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    configureLibraries();
    if (!List.of(arguments).contains("--help")) {
      warmUp();
    }
    System.exit(
        run(openUtf8Writer(FileDescriptor.out), openUtf8Writer(FileDescriptor.err), arguments));
  }

  /**
   * Switches off what slows the start and goes unused. Guice's generated classes also make newer
   * JDKs warn.
   */
  static void configureLibraries() {
    System.setProperty("guice_bytecode_gen_option", "DISABLED");
    System.setProperty("guice_include_stack_traces", "OFF");
    System.setProperty("picocli.disable.closures", "true");
    // The HDF5 library logs through SLF4J, which would warn that it has no provider.
    System.setProperty("slf4j.internal.verbosity", "ERROR");
  }

  /** Loads Guice and the plugins' classes on another core, while this one parses and reads. */
  static void warmUp() {
    Thread thread =
        new Thread(() -> Guice.createInjector(new BdmrfModule()).getInstance(Plugins.class));
    // The command gets the same exception, and reports it.
    thread.setUncaughtExceptionHandler((failed, exception) -> {});
    thread.setDaemon(true);
    thread.start();
  }

  /** Runs a command in this process, and returns its exit status. */
  static int run(PrintWriter out, PrintWriter err, String... arguments) {
    return run(Commands.createParser(arguments).setOut(out).setErr(err), arguments);
  }

  static int run(CommandLine parser, String[] arguments) {
    PrintWriter out = parser.getOut();
    PrintWriter err = parser.getErr();
    try {
      int status = execute(parser, arguments);
      return out.checkError() ? ErrorReporter.reportOutputFailure(err) : status;
    } catch (ParameterException e) {
      return ErrorReporter.report(e, err);
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      return ErrorReporter.report(e, List.of(arguments).contains(CommonOptions.DEBUG), err);
    } finally {
      out.flush();
      err.flush();
    }
  }

  private static int execute(CommandLine parser, String[] arguments) {
    if (arguments.length == 0) {
      parser.usage(parser.getErr());
      return ExitCode.USAGE;
    }
    return new CommandLine.RunLast().execute(parser.parseArgs(arguments));
  }

  private static PrintWriter openUtf8Writer(FileDescriptor stream) {
    return new PrintWriter(new FileOutputStream(stream), false, StandardCharsets.UTF_8);
  }
}
