package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.bdmrf.inference.bootstrap.Interval;
import org.bdmrf.inference.bootstrap.Uncertainty;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.report.SectionContent;

/** The bootstrap's tests between every two of the leading edges, or of the most central nodes. */
record PairwiseTests<T>(List<T> items, List<Difference<T>> differences) {
  private static final int MAX_EDGES = 100;
  private static final int MAX_NODES = 50;
  private static final int MAX_GRID_SIZE = 40;

  record Difference<T>(T first, T second, Interval interval) {}

  static PairwiseTests<Edge> ofEdges(Uncertainty uncertainty) {
    List<Edge> edges = uncertainty.analysis().network().edges().stream().limit(MAX_EDGES).toList();
    return of(edges, uncertainty::difference);
  }

  static PairwiseTests<String> ofNodes(Uncertainty uncertainty, Measure measure) {
    List<String> names = uncertainty.analysis().network().names();
    double[] values = uncertainty.analysis().centrality().values(measure);
    List<String> central =
        IntStream.range(0, values.length)
            .boxed()
            .sorted(Comparator.comparingDouble(node -> -Math.abs(values[node])))
            .limit(MAX_NODES)
            .map(names::get)
            .toList();
    return of(central, (first, second) -> uncertainty.difference(measure, first, second));
  }

  /** Which of the first items differ from which. */
  SectionContent createGrid(String title, Function<T, String> label) {
    List<T> drawn = items.subList(0, Math.min(items.size(), MAX_GRID_SIZE));
    boolean[][] marked = new boolean[drawn.size()][drawn.size()];
    int index = 0;
    for (int first = 0; first < drawn.size(); first++) {
      for (int second = first + 1; second < items.size(); second++) {
        Interval interval = differences.get(index++).interval();
        if (second < drawn.size() && interval.excludesZero()) {
          marked[first][second] = true;
          marked[second][first] = true;
        }
      }
    }
    return new SectionContent.Grid(title, drawn.stream().map(label).toList(), marked);
  }

  private static <T> PairwiseTests<T> of(List<T> items, BiFunction<T, T, Interval> test) {
    List<Difference<T>> differences = new ArrayList<>();
    for (int first = 0; first < items.size(); first++) {
      for (T second : items.subList(first + 1, items.size())) {
        differences.add(
            new Difference<>(items.get(first), second, test.apply(items.get(first), second)));
      }
    }
    return new PairwiseTests<>(items, differences);
  }
}
