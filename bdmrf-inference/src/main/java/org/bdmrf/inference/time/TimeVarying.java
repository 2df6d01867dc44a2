package org.bdmrf.inference.time;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Message;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.settings.FactorPolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.specification.DescribedTable;
import org.bdmrf.model.Dataset;
import org.bdmrf.selection.SelectionCurve;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/**
 * Learns a network at each of several times, from the rows near it.
 *
 * @param points the number of time points, at equally spaced quantiles of the rows, from the first
 *     to the last
 * @param bandwidth the kernel's standard deviation as a fraction of the whole time, or NaN to
 *     choose
 */
public record TimeVarying(Timeline timeline, int points, double bandwidth) {
  public static final int DEFAULT_POINTS = 10;
  public static final int MAX_POINTS = 99;

  private static final int MIN_EFFECTIVE_ROWS = 20;

  public TimeVarying {
    if (points < 2 || points > MAX_POINTS) {
      throw new InputException(
          "%s must be from 2 to %d, not %d.", Setting.POINTS, MAX_POINTS, points);
    }
    if (bandwidth <= 0 || bandwidth > 10) {
      throw new InputException(
          "%s is a share of the whole time, such as 0.1; it must be above 0 and at most"
              + " 10, not %s.",
          Setting.BANDWIDTH, NumberColumn.format(bandwidth));
    }
  }

  /** Ten points, at a bandwidth chosen on held-out rows. */
  public TimeVarying(Timeline timeline) {
    this(timeline, DEFAULT_POINTS, Double.NaN);
  }

  /** Fits a table that was described with the timeline's columns reserved, or with lags. */
  public TimeVaryingFit fit(DescribedTable table, Learner learner, FitSettings requested) {
    // Factors that differed between time points would make their networks incomparable.
    FitSettings settings = requested.withFactors(FactorPolicy.NONE);
    TimeColumn axis = timeline.buildAxis(table.table());
    double[] sorted = Arrays.stream(axis.values()).filter(Double::isFinite).sorted().toArray();
    double span = sorted.length == 0 ? 0 : sorted[sorted.length - 1] - sorted[0];
    if (span == 0) {
      throw new InputException(
          "%s: '%s' never changes. Name the column of times with %s.",
          table.table().source(), timeline.getAxisName(), Setting.TIME);
    }
    DoubleUnaryOperator scale = time -> (time - sorted[0]) / span;
    TimeKernel kernel =
        new TimeKernel(table.dataset(), Arrays.stream(axis.values()).map(scale).toArray());
    Set<String> labels = new HashSet<>();
    double[] times =
        IntStream.range(0, points)
            .mapToDouble(i -> sorted[(int) ((long) i * (sorted.length - 1) / (points - 1))])
            .filter(time -> labels.add(axis.formatTime(time, span)))
            .toArray();
    double[] centers = Arrays.stream(times).map(scale).toArray();
    boolean searchesBandwidth = Double.isNaN(bandwidth);
    if (!hasEnoughRows(kernel, centers, searchesBandwidth ? 1 : bandwidth)) {
      throw new InputException(
          "Some networks would rest on fewer than %d rows. %s",
          MIN_EFFECTIVE_ROWS,
          searchesBandwidth
              ? Message.of("Leave out %s.", Setting.TIME_VARYING)
              : Message.of("Raise %s, or leave it out.", Setting.BANDWIDTH));
    }
    List<SelectionCurve> curves =
        searchesBandwidth
            ? List.of(BandwidthSearch.run(kernel, centers, learner, settings))
            : List.of();
    double chosen = searchesBandwidth ? curves.get(0).chosen() : bandwidth;
    Estimator estimator = learner.estimator();
    List<Task<TimeKernel, TimeVaryingFit.LocalFit>> tasks = new ArrayList<>();
    for (double time : times) {
      double center = scale.applyAsDouble(time);
      String label = axis.formatTime(time, span);
      tasks.add(shared -> {
        Dataset weighted = shared.data().withWeights(shared.computeWeights(center, chosen));
        Fit fit = new Learner(estimator, Engine.sequential()).fit(weighted, settings);
        return new TimeVaryingFit.LocalFit(label, center, weighted.weights().sampleSize(), fit);
      });
    }
    return new TimeVaryingFit(
        timeline.getAxisName(),
        learner.engine().map("Fitting over time", kernel, tasks),
        chosen,
        curves);
  }

  static boolean hasEnoughRows(TimeKernel kernel, double[] centers, double bandwidth) {
    return Arrays.stream(centers)
        .allMatch(
            center -> kernel.computeWeights(center, bandwidth).sampleSize() >= MIN_EFFECTIVE_ROWS);
  }
}
