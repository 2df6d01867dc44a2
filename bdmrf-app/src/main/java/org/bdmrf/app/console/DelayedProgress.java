package org.bdmrf.app.console;

import java.io.PrintWriter;
import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.bdmrf.task.Progress;
import org.jspecify.annotations.Nullable;

/**
 * Prints nothing during an initial delay. After that it draws a bar on a terminal, and elsewhere,
 * as in a cluster's log, writes a plain line periodically.
 */
final class DelayedProgress implements Progress {
  private static final long BAR_DELAY_NANOS = 1_500_000_000L;
  private static final long LOG_INTERVAL_NANOS = 30_000_000_000L;
  private static final int REDRAW_MILLIS = 200;
  private static final int WIDTH = 79;

  private final PrintWriter err;
  private final boolean terminal;
  private final LongSupplier clock;
  private long lastOutputNanos;

  DelayedProgress(PrintWriter err, boolean terminal) {
    this(err, terminal, System::nanoTime);
  }

  DelayedProgress(PrintWriter err, boolean terminal, LongSupplier clock) {
    this.err = err;
    this.terminal = terminal;
    this.clock = clock;
    lastOutputNanos = clock.getAsLong();
  }

  @Override
  public Stage start(String label, int steps) {
    return terminal ? new BarStage(label, steps) : new LogStage(label, steps);
  }

  private final class LogStage implements Stage {
    private final String label;
    private final int steps;
    private int completedSteps;

    LogStage(String label, int steps) {
      this.label = label;
      this.steps = steps;
    }

    @Override
    public void step() {
      completedSteps++;
      if (clock.getAsLong() - lastOutputNanos >= LOG_INTERVAL_NANOS) {
        lastOutputNanos = clock.getAsLong();
        err.println(label + ": " + completedSteps + " of " + steps);
        err.flush();
      }
    }
  }

  private final class BarStage implements Stage {
    private final String label;
    private final int steps;
    private final long startNanos = clock.getAsLong();
    private int completedSteps;
    private @Nullable ProgressBar bar;

    BarStage(String label, int steps) {
      this.label = label;
      this.steps = steps;
    }

    @Override
    public void step() {
      completedSteps++;
      if (bar != null) {
        bar.stepTo(completedSteps);
      } else if (completedSteps < steps && clock.getAsLong() - lastOutputNanos >= BAR_DELAY_NANOS) {
        bar =
            new ProgressBarBuilder()
                .setTaskName(label)
                .setInitialMax(steps)
                .startsFrom(completedSteps, Duration.ofNanos(clock.getAsLong() - startNanos))
                .setEtaFunction(state -> Optional.of(estimateRemainingTime(state.getCurrent())))
                .setStyle(ProgressBarStyle.ASCII)
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .continuousUpdate()
                .setConsumer(new DelegatingProgressBarConsumer(this::drawLine, WIDTH))
                .build();
      }
    }

    @Override
    public void close() {
      if (bar != null) {
        bar.close();
        drawLine(" ".repeat(WIDTH) + "\r");
      }
    }

    /** The library's own estimate is biased for a bar that starts late. */
    private Duration estimateRemainingTime(long finished) {
      return Duration.ofNanos((clock.getAsLong() - startNanos) / finished * (steps - finished));
    }

    private void drawLine(String line) {
      err.print("\r" + line);
      err.flush();
    }
  }
}
