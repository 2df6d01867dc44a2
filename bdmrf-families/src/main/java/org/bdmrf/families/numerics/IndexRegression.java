package org.bdmrf.families.numerics;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import org.bdmrf.family.ScalarFamily;

/**
 * The maximum likelihood of a family whose statistic is the value and whose eta is a + b × index,
 * by Newton's method. Rows are pooled in narrow bins of the index, so their number costs nothing.
 */
public final class IndexRegression {
  private static final int BIN_COUNT = 128;
  private static final int MAX_ITERATIONS = 50;
  private static final int MAX_HALVINGS = 60;

  /** As a fraction of the gain of the first step. */
  private static final double TOLERANCE = 1e-8;

  /** Some rows' fraction of the weight, and their mean index and value. */
  private record Bin(double weight, double index, double value) {}

  private final double[] values;
  private final double[] weights;
  private final int[] binOfRow;
  private final List<Bin> bins = new ArrayList<>();

  /** Takes rows of positive weight. */
  public IndexRegression(double[] values, double[] index, double[] weights) {
    this.values = values;
    this.weights = weights;
    binOfRow = new int[values.length];
    DoubleSummaryStatistics range = Arrays.stream(index).summaryStatistics();
    double width = (range.getMax() - range.getMin()) / BIN_COUNT;
    int[] binIndexes = new int[BIN_COUNT];
    Arrays.fill(binIndexes, -1);
    int used = 0;
    double[][] sums = new double[BIN_COUNT][3];
    for (int row = 0; row < values.length; row++) {
      int bin = Math.min(BIN_COUNT - 1, (int) ((index[row] - range.getMin()) / width));
      binIndexes[bin] = binIndexes[bin] < 0 ? used++ : binIndexes[bin];
      binOfRow[row] = binIndexes[bin];
      sums[binIndexes[bin]][0] += weights[row];
      sums[binIndexes[bin]][1] += weights[row] * index[row];
      sums[binIndexes[bin]][2] += weights[row] * values[row];
    }
    double total = Arrays.stream(weights).sum();
    for (double[] sum : Arrays.copyOf(sums, used)) {
      bins.add(new Bin(sum[0] / total, sum[1] / sum[0], sum[2] / sum[0]));
    }
  }

  public double meanValue() {
    double mean = 0;
    for (Bin bin : bins) {
      mean += bin.weight() * bin.value();
    }
    return mean;
  }

  /** The weighted mean of a function of each row's value and of its mean under the best line. */
  public double average(ScalarFamily family, DoubleBinaryOperator residual) {
    Line line = fit(family);
    double[] means = new double[bins.size()];
    Arrays.setAll(means, bin -> family.mean(line.at(bins.get(bin).index())));
    double sum = 0;
    double total = 0;
    for (int row = 0; row < values.length; row++) {
      sum += weights[row] * residual.applyAsDouble(values[row], means[binOfRow[row]]);
      total += weights[row];
    }
    return sum / total;
  }

  private record Line(double intercept, double slope) {
    double at(double index) {
      return intercept + slope * index;
    }

    Line plus(Line step, double length) {
      return new Line(intercept + length * step.intercept, slope + length * step.slope);
    }
  }

  private record Step(Line direction, double gain) {}

  private Line fit(ScalarFamily family) {
    Line line = new Line(family.naturalParameter(new double[] {meanValue()})[0], 0);
    double minGain = 0;
    for (int i = 0; i < MAX_ITERATIONS; i++) {
      Step step = step(family, line);
      if (!(step.gain() > minGain)) {
        break;
      }
      minGain = Math.max(minGain, TOLERANCE * step.gain());
      double loss = loss(family, line);
      int halvings = 0;
      while (!(loss(family, line.plus(step.direction(), Math.scalb(1.0, -halvings))) < loss)) {
        if (++halvings == MAX_HALVINGS) {
          return line;
        }
      }
      line = line.plus(step.direction(), Math.scalb(1.0, -halvings));
    }
    return line;
  }

  private Step step(ScalarFamily family, Line line) {
    double interceptScore = 0;
    double slopeScore = 0;
    double information = 0;
    double cross = 0;
    double square = 0;
    for (Bin bin : bins) {
      double eta = line.at(bin.index());
      double residual = bin.weight() * (bin.value() - family.mean(eta));
      double variance = bin.weight() * family.variance(eta);
      interceptScore += residual;
      slopeScore += residual * bin.index();
      information += variance;
      cross += variance * bin.index();
      square += variance * bin.index() * bin.index();
    }
    double center = cross / information;
    double slope = (slopeScore - center * interceptScore) / (square - center * cross);
    double intercept = interceptScore / information - center * slope;
    return new Step(new Line(intercept, slope), intercept * interceptScore + slope * slopeScore);
  }

  private double loss(ScalarFamily family, Line line) {
    double loss = 0;
    for (Bin bin : bins) {
      double eta = line.at(bin.index());
      loss += bin.weight() * (family.logPartition(eta) - eta * bin.value());
    }
    return loss;
  }
}
