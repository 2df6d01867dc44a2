package org.bdmrf.app.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.bdmrf.task.Progress;
import org.junit.jupiter.api.Test;

class DelayedProgressTest {
  private final StringWriter err = new StringWriter();
  private long seconds;

  private String captureOutput(boolean terminal, int steps, int secondsEach) {
    Progress progress =
        new DelayedProgress(new PrintWriter(err), terminal, () -> seconds * 1_000_000_000L);
    try (Progress.Stage stage = progress.start("Fitting", steps)) {
      for (int step = 0; step < steps; step++) {
        seconds += secondsEach;
        stage.step();
      }
    }
    return err.toString();
  }

  @Test
  void shortWorkShowsNothing() {
    assertThat(captureOutput(true, 100, 0)).isEmpty();
  }

  @Test
  void aTerminalGetsABarThatIsWipedAfterwards() {
    assertThat(captureOutput(true, 10, 1))
        .contains("Fitting", "10/10")
        .endsWith(" \r")
        .doesNotContain("\n");
  }

  @Test
  void aLogGetsAPlainLineEveryHalfMinute() {
    assertThat(captureOutput(false, 70, 1).lines())
        .containsExactly("Fitting: 30 of 70", "Fitting: 60 of 70");
  }
}
