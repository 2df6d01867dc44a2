package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;

/** A lagged fit of 200 people × 100 occasions × 20 items, as numbers and as seven-point ratings. */
final class DiaryTimes implements Comparison {
  private static final int PERSON_COUNT = 200;
  private static final int OCCASION_COUNT = 100;
  private static final int ITEM_COUNT = 20;
  private static final List<String> OPTIONS =
      List.of("--lag", "1", "--person", "id", "--time", "beep");

  @Override
  public String name() {
    return "diaries";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    report.figure("continuous items", Launcher.time("fit", draw(x -> x), OPTIONS), "s");
    Table ratings = draw(x -> Math.clamp(Math.round(4 + 0.8 * x), 1, 7));
    report.figure("seven-point items", Launcher.time("fit", ratings, OPTIONS), "s");
  }

  /** Each item follows itself and the item two before it, and shares noise with the one before. */
  private static Table draw(DoubleUnaryOperator scale) {
    Random random = new Random(1);
    int rowCount = PERSON_COUNT * OCCASION_COUNT;
    double[][] values = new double[ITEM_COUNT][rowCount];
    for (int person = 0; person < PERSON_COUNT; person++) {
      double[] means = DoubleStream.generate(random::nextGaussian).limit(ITEM_COUNT).toArray();
      double[] state = DoubleStream.generate(random::nextGaussian).limit(ITEM_COUNT).toArray();
      for (int occasion = 0; occasion < OCCASION_COUNT; occasion++) {
        double[] past = state.clone();
        double noise = 0;
        for (int item = 0; item < ITEM_COUNT; item++) {
          noise = 0.35 * noise + random.nextGaussian();
          state[item] = 0.4 * past[item] + (item < 2 ? 0 : 0.15 * past[item - 2]) + noise;
          values[item][person * OCCASION_COUNT + occasion] =
              scale.applyAsDouble(means[item] + state[item]);
        }
      }
    }
    List<Column> columns = new ArrayList<>();
    columns.add(
        new NumberColumn(
            "id",
            IntStream.range(0, rowCount)
                .map(row -> row / OCCASION_COUNT)
                .asDoubleStream()
                .toArray()));
    columns.add(
        new NumberColumn(
            "beep",
            IntStream.range(0, rowCount)
                .map(row -> row % OCCASION_COUNT)
                .asDoubleStream()
                .toArray()));
    IntStream.range(0, ITEM_COUNT)
        .forEach(item -> columns.add(new NumberColumn("item" + item, values[item])));
    return new Table("diary.csv", columns);
  }
}
