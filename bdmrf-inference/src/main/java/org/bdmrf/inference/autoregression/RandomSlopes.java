package org.bdmrf.inference.autoregression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.PersonWeights;

/**
 * How temporal weights differ between people. Each person's slope of the innovation on the
 * predictor, given the rest of the past, enters a random-effects meta-analysis by the method of
 * moments (DerSimonian and Laird, 1986), and is then shrunk by empirical Bayes.
 */
final class RandomSlopes {
  /** With fewer rows, a person's slope has far less than its nominal sampling variance. */
  private static final int MIN_ROWS_PER_PERSON = 10;

  /** One person's slope, with Σx² and the residual variance that give its sampling variance. */
  private record Slope(int person, double value, double information, double variance) {}

  private RandomSlopes() {}

  /** One for each signed edge; none if fewer than two people have enough rows. */
  static List<PersonWeights> estimate(
      Panel panel, Panel.Deviations within, double[][] innovations, List<Edge> edges) {
    List<String> pastNames = panel.getPastColumns().stream().map(StatisticColumn::name).toList();
    List<String> names = panel.getPresentColumns().stream().map(StatisticColumn::name).toList();
    LeastSquares past = new LeastSquares(within.past(), within.weights().values());
    List<PersonWeights> result = new ArrayList<>();
    for (Edge edge : edges.stream().filter(Edge::signed).toList()) {
      double[] predictor = past.computePartialPredictor(pastNames.indexOf(edge.from()));
      List<Slope> slopes =
          fitSlopes(panel.getSequences(), predictor, innovations[names.indexOf(edge.to())]);
      if (slopes.size() > 1) {
        result.add(shrinkSlopes(edge, slopes, panel.getSequences().length));
      }
    }
    return result;
  }

  private static List<Slope> fitSlopes(int[][] sequences, double[] x, double[] y) {
    List<Slope> slopes = new ArrayList<>();
    for (int person = 0; person < sequences.length; person++) {
      double xx = 0;
      double xy = 0;
      double yy = 0;
      for (int row : sequences[person]) {
        xx += x[row] * x[row];
        xy += x[row] * y[row];
        yy += y[row] * y[row];
      }
      int rowCount = sequences[person].length;
      if (rowCount >= MIN_ROWS_PER_PERSON && xx > 0) {
        slopes.add(new Slope(person, xy / xx, xx, (yy - xy * xy / xx) / (rowCount - 2)));
      }
    }
    return slopes;
  }

  private static PersonWeights shrinkSlopes(Edge edge, List<Slope> slopes, int personCount) {
    double total = slopes.stream().mapToDouble(Slope::information).sum();
    double mean = slopes.stream().mapToDouble(s -> s.information() * s.value()).sum() / total;
    double excess = 0;
    double scale = 0;
    for (Slope slope : slopes) {
      double complement = 1 - slope.information() / total;
      excess +=
          slope.information() * Math.pow(slope.value() - mean, 2) - slope.variance() * complement;
      scale += slope.information() * complement;
    }
    double variance = Math.max(0, excess / scale);
    double[] weights = new double[personCount];
    Arrays.fill(weights, edge.weight());
    for (Slope slope : variance > 0 ? slopes : List.<Slope>of()) {
      double reliability = variance / (variance + slope.variance() / slope.information());
      weights[slope.person()] += reliability * (slope.value() - mean);
    }
    return new PersonWeights(edge, Math.sqrt(variance), weights);
  }
}
