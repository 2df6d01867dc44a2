package org.bdmrf.app.cli;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Locale;
import org.bdmrf.app.console.OptionNames;
import org.bdmrf.data.InputException;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Turns a failure into a message and an exit status. */
final class ErrorReporter {
  private static final long MEGABYTE = 1 << 20;

  private ErrorReporter() {}

  /** Reports a parse error. */
  static int report(ParameterException failure, PrintWriter err) {
    err.println("bdmrf: " + String.valueOf(failure.getMessage()).replaceFirst("^Error: ", ""));
    UnmatchedArgumentException.printSuggestions(failure, err);
    String command = failure.getCommandLine().getCommandSpec().qualifiedName();
    err.println("See '" + command + " --help'.");
    return ExitCode.USAGE;
  }

  /** Reports a failed command. Picocli wraps exceptions, so the causes are searched too. */
  static int report(Throwable failure, boolean debug, PrintWriter err) {
    if (debug) {
      failure.printStackTrace(err);
    }
    Throwable root = failure;
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof InputException input) {
        err.println("bdmrf: " + OptionNames.render(input.message()));
        return ExitCode.USAGE;
      }
      if (cause instanceof UncheckedIOException) {
        err.println("bdmrf: " + cause.getMessage());
        return ExitCode.SOFTWARE;
      }
      root = cause;
    }
    err.println(
        "bdmrf: "
            + (root instanceof OutOfMemoryError ? formatOutOfMemory() : formatUnexpected(root)));
    return ExitCode.SOFTWARE;
  }

  /** A PrintWriter does not expose the cause of a failed write. */
  static int reportOutputFailure(PrintWriter err) {
    err.println(
        "bdmrf: Could not write all of the standard output: its disk is full, or its pipe was closed.");
    return ExitCode.SOFTWARE;
  }

  private static String formatOutOfMemory() {
    long megabytes = Runtime.getRuntime().maxMemory() / MEGABYTE;
    return String.format(
        Locale.ROOT,
        "This job needs more than the %d MB of memory that Java may use. Allow more, as with"
            + " JAVA_OPTS=-Xmx%dg, or use fewer variables or --threads.",
        megabytes,
        megabytes / 512 + 1);
  }

  private static String formatUnexpected(Throwable cause) {
    return "An internal error: " + cause + ". Run again with --debug for the stack trace.";
  }
}
