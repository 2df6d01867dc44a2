package org.bdmrf.inference.interaction;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.inference.assembly.ModeratedNode;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.NodeTester;
import org.bdmrf.inference.solver.NodeTests;
import org.bdmrf.inference.solver.Refit;

/**
 * One node on its neighbors and on some products. The products' columns are appended to the design
 * in batches, so that they are never all in memory.
 *
 * @param neighbors ascending
 * @param products the terms that the node has
 */
record NodeRegression(int node, int[] neighbors, List<Product> products) implements Serializable {
  private static final int MAX_BATCH_CELLS = 1 << 20;
  private static final int MAX_BATCH_SIZE = 200;

  /** The root of a χ² statistic, which has the weight's sign if there is one weight. */
  record Statistic(double root, int degreesOfFreedom) implements Serializable {}

  /**
   * The regression's result.
   *
   * @param pairwise the intercept and the neighbors' slopes
   * @param weights for each product, a weight for each component of the others and of the node
   */
  record Estimate(NodeFit pairwise, ModeratedNode moderatedNode, List<double[][]> weights)
      implements Serializable {}

  /**
   * Tests the node's products, and each candidate given those. Negligible candidates are omitted.
   */
  Map<Product, Statistic> test(
      CenteredStatistics statistics, List<Product> candidates, double minZScore) {
    int batchSize = Math.clamp(MAX_BATCH_CELLS / statistics.design().rows(), 1, MAX_BATCH_SIZE);
    List<double[][]> bases = statistics.listSplineBases(node);
    Map<Product, Statistic> results = new HashMap<>();
    for (int from = 0; from == 0 || from < candidates.size(); from += batchSize) {
      List<Product> batch = new ArrayList<>(products);
      batch.addAll(candidates.subList(from, Math.min(candidates.size(), from + batchSize)));
      Design design = appendColumns(statistics, bases, batch);
      NodeTester.Request request =
          new NodeTester.Request(
              listPredictors(design, bases), NodeFit.empty(design, node), minZScore);
      int[] absent =
          IntStream.range(
                  design.predictorCount() - batch.size() + products.size(), design.predictorCount())
              .filter(predictor -> design.width(predictor) > 0)
              .toArray();
      NodeTests tests = NodeTester.testAppended(new DesignOperator(design), request, absent);
      for (int i = 0; i < batch.size(); i++) {
        int predictor = design.graph().size() + bases.size() + i;
        if (tests.root(predictor) != 0) {
          results.put(
              batch.get(i),
              new Statistic(tests.root(predictor), design.width(node) * design.width(predictor)));
        }
      }
    }
    return results;
  }

  /** The node's weight among the ends of each of some products. */
  Map<Product, Double> weighEnds(CenteredStatistics statistics, List<Product> candidates) {
    Heteroskedasticity test = new Heteroskedasticity(statistics, this);
    return candidates.stream()
        .collect(Collectors.toMap(product -> product, test::computeEndWeight));
  }

  /** Curves are later added to a linear model, so only the products' weights allow for them. */
  Estimate fit(CenteredStatistics statistics) {
    Estimate linear = fit(statistics, List.of());
    List<double[][]> bases = statistics.listSplineBases(node);
    return bases.isEmpty() || products.isEmpty()
        ? linear
        : new Estimate(linear.pairwise(), linear.moderatedNode(), fit(statistics, bases).weights());
  }

  private Estimate fit(CenteredStatistics statistics, List<double[][]> bases) {
    Design design = appendColumns(statistics, bases, products);
    DesignOperator matrix = new DesignOperator(design);
    NodeFit fit =
        new Refit(matrix, node).fit(listPredictors(design, bases), NodeFit.empty(design, node));
    ModeratedNode moderatedNode = ModeratedNode.of(matrix, fit);
    List<double[][]> weights = new ArrayList<>();
    for (int product = design.graph().size() + bases.size();
        product < design.predictorCount();
        product++) {
      double[][] slopes = fit.block(design, product);
      Arrays.stream(slopes)
          .forEach(row -> Arrays.setAll(row, c -> row[c] / moderatedNode.variance()));
      weights.add(design.scale(product).inDataUnits(slopes, design.scale(node)));
    }
    return new Estimate(fit.retainVariables(design), moderatedNode, weights);
  }

  private Design appendColumns(
      CenteredStatistics statistics, List<double[][]> bases, List<Product> terms) {
    List<double[][]> columns = new ArrayList<>(bases);
    terms.forEach(term -> columns.add(statistics.multiplyExcept(term, node)));
    return statistics.design().withPredictors(columns);
  }

  private int[] listPredictors(Design design, List<double[][]> bases) {
    int first = design.graph().size();
    return IntStream.concat(
            Arrays.stream(neighbors),
            IntStream.range(first, first + bases.size() + products.size()))
        .filter(predictor -> design.width(predictor) > 0)
        .toArray();
  }
}
