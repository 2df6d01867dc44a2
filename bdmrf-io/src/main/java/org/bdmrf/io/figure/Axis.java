package org.bdmrf.io.figure;

import java.math.BigDecimal;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A linear or logarithmic scale from values to coordinates, with round ticks. */
record Axis(double min, double max, boolean logarithmic, double start, double end) {
  private static final double FONT_SIZE = 9;

  /** The room that a tick's label needs along the axis. */
  private static final double TICK_SPACING = 42;

  /** The axis over all values that it can show, with a margin so that no mark lies on its ends. */
  static Axis covering(DoubleStream values, boolean logarithmic, double start, double end) {
    DoubleSummaryStatistics range =
        values
            .map(value -> logarithmic ? Math.log10(value) : value)
            .filter(Double::isFinite)
            .summaryStatistics();
    double low = range.getCount() == 0 ? 0 : range.getMin();
    double high = range.getCount() == 0 ? 0 : range.getMax();
    double margin = high > low ? 0.05 * (high - low) : Math.max(1, Math.abs(low));
    return new Axis(low - margin, high + margin, logarithmic, start, end);
  }

  /** The coordinate of a value, which is not finite if the axis cannot show it. */
  double locate(double value) {
    return start + (end - start) * ((logarithmic ? Math.log10(value) : value) - min) / (max - min);
  }

  /** Draws vertical grid lines, labeled below. */
  void drawBelow(Svg svg, double top, double bottom) {
    for (BigDecimal tick : listTicks()) {
      double x = locate(tick.doubleValue());
      svg.line(x, top, x, bottom).stroke(Svg.GRID, 0.6).close();
      svg.text(format(tick), x, bottom + 9, FONT_SIZE, "middle");
    }
    svg.line(start, bottom, end, bottom).stroke(Svg.FOREGROUND, 0.6).close();
  }

  /** Draws horizontal grid lines, labeled on the left. */
  void drawLeft(Svg svg, double left, double right) {
    for (BigDecimal tick : listTicks()) {
      double y = locate(tick.doubleValue());
      svg.line(left, y, right, y).stroke(Svg.GRID, 0.6).close();
      svg.text(format(tick), left - 4, y, FONT_SIZE, "end");
    }
    svg.line(left, start, left, end).stroke(Svg.FOREGROUND, 0.6).close();
  }

  private List<BigDecimal> listTicks() {
    double maxCount = Math.max(2.5, Math.abs(end - start) / TICK_SPACING);
    if (!logarithmic || max - min < 1) {
      double low = logarithmic ? Math.pow(10, min) : min;
      double high = logarithmic ? Math.pow(10, max) : max;
      BigDecimal step = findStep((high - low) / maxCount);
      return LongStream.rangeClosed(
              (long) Math.ceil(low / step.doubleValue()),
              (long) Math.floor(high / step.doubleValue()))
          .limit((long) maxCount + 1) // The range is unbounded if its length overflows.
          .mapToObj(multiple -> step.multiply(BigDecimal.valueOf(multiple)))
          .toList();
    }
    int stride = (int) Math.ceil((max - min) / maxCount);
    List<Integer> mantissas = 3 * (max - min) <= maxCount ? List.of(1, 2, 5) : List.of(1);
    return IntStream.rangeClosed((int) Math.floor(min), (int) Math.ceil(max))
        .filter(exponent -> exponent % stride == 0)
        .boxed()
        .flatMap(
            exponent -> mantissas.stream().map(mantissa -> BigDecimal.valueOf(mantissa, -exponent)))
        .filter(
            tick -> Math.log10(tick.doubleValue()) >= min && Math.log10(tick.doubleValue()) <= max)
        .toList();
  }

  /** The smallest of 1, 2 or 5 times a power of ten that is at least {@code limit}. */
  private static BigDecimal findStep(double limit) {
    int exponent = (int) Math.floor(Math.log10(limit));
    double mantissa = limit / Math.pow(10, exponent);
    return BigDecimal.valueOf(mantissa <= 2 ? 2 : mantissa <= 5 ? 5 : 10, -exponent);
  }

  private static String format(BigDecimal tick) {
    BigDecimal plain = tick.stripTrailingZeros();
    return (Math.abs(plain.scale()) > 5 ? plain.toString() : plain.toPlainString())
        .replace('-', '−');
  }
}
