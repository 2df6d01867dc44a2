package org.bdmrf.app.cli;

import org.bdmrf.app.FitRequest;
import org.bdmrf.inference.time.Timeline;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that order rows in time and add lagged variables. */
final class TimeOptions {
  private static final int HELP_ORDER = 820;

  @Option(
      names = "--lag",
      order = HELP_ORDER,
      paramLabel = "N",
      description = "Make the N previous occasions a parent block.")
  private @Nullable Integer lag;

  @Option(
      names = "--time",
      order = HELP_ORDER + 1,
      paramLabel = "COLUMN",
      description = "The rows' prompt numbers, dates or times. Default: their order.")
  private String time = "";

  @Option(
      names = "--day",
      order = HELP_ORDER + 2,
      paramLabel = "COLUMN",
      description = "The rows' days. No lag crosses a night.")
  private String day = "";

  @Option(
      names = "--person",
      order = HELP_ORDER + 3,
      paramLabel = "COLUMN",
      description =
          "Whose each row is, for repeated measures. Default: a repeating id, such as subject.")
  private String person = "";

  @Option(
      names = "--keep-trends",
      order = HELP_ORDER + 4,
      description = "With --lag: do not remove the trends and cycles that people share.")
  private boolean keepsTrends;

  FitRequest applyTo(FitRequest request) {
    request = keepsTrends ? request.withTrendsKept() : request;
    return (lag == null ? request : request.withLag(lag))
        .withTimeline(new Timeline(time, day, person));
  }
}
