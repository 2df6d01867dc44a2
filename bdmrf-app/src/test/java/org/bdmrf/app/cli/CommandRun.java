package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;

/** A command that has run in this process. */
record CommandRun(int status, String out, String err) {
  /** Runs a command. Arguments may be paths, numbers or anything else that prints as meant. */
  static CommandRun of(Object... arguments) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    String[] texts = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    int status = Main.run(new PrintWriter(out), new PrintWriter(err), texts);
    return new CommandRun(status, out.toString(), err.toString());
  }

  /** Runs a command that must succeed. */
  static CommandRun assertSuccess(Object... arguments) {
    CommandRun run = of(arguments);
    assertThat(run.status).as(run.err).isZero();
    return run;
  }

  /** Runs a command that must be rejected as invalid input, and returns the message. */
  static String assertInputError(Object... arguments) {
    CommandRun run = of(arguments);
    assertThat(run.status).as(run.err).isEqualTo(2);
    assertThat(run.err).doesNotContain("\tat ");
    return run.err;
  }
}
