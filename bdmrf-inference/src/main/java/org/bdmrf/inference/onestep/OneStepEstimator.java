package org.bdmrf.inference.onestep;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.inference.imputation.ImputedDataset;
import org.bdmrf.inference.onestep.LinearizedNode.Regression;
import org.bdmrf.inference.outliers.OutlierWeighting;
import org.bdmrf.inference.result.CurvedLink;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.result.OutlyingRow;
import org.bdmrf.inference.selection.CurveAdjustment;
import org.bdmrf.inference.selection.EdgeSearch;
import org.bdmrf.inference.solver.NodeExpansion;
import org.bdmrf.inference.solver.RowLoops;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.RowWeights;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;

/**
 * Estimates the network of a resample by one Newton step from the whole table's regressions (Hu &
 * Kalbfleisch, 2000; Kline & Santos, 2012). A resample then costs one product of reweighted
 * residuals with the design, and a stepwise search that reads no row.
 */
public final class OneStepEstimator implements Serializable {
  /** Each node keeps two matrices, which take 128 MB at this many entries: about 200 variables. */
  private static final long MAX_HESSIAN_ENTRY_COUNT = 8_000_000;

  private final Design design;
  private final ImputedDataset imputedData;
  private final List<OutlyingRow> outliers;
  private final double rate;
  private final double minFraction;

  /** The variables that vary and are no covariates, and by variable their regressions. */
  private final int[] nodes;

  private final LinearizedNode[] linearized;
  private final List<LinearizedPair> pairs = new ArrayList<>();

  private OneStepEstimator(
      Design design,
      ImputedDataset imputedData,
      List<OutlyingRow> outliers,
      double rate,
      double minFraction,
      List<LinearizedNode> regressions) {
    this.design = design;
    this.imputedData = imputedData;
    this.outliers = outliers;
    this.rate = rate;
    this.minFraction = minFraction;
    nodes = regressions.stream().mapToInt(LinearizedNode::getNode).toArray();
    linearized = new LinearizedNode[design.graph().size()];
    regressions.forEach(regression -> linearized[regression.getNode()] = regression);
  }

  /**
   * Linearizes a finished search, unless the table has too few rows, too rare events, nearly
   * collinear or too many variables, or a censored one, whose Hessian is only a bound.
   *
   * @param modeled the design of the model, which the search may have rescored
   * @param estimate the table's, with unshrunk strengths
   */
  public static Optional<OneStepEstimator> of(
      Design modeled,
      EdgeSearch search,
      CurveAdjustment curves,
      NetworkEstimate estimate,
      double rate,
      Engine engine) {
    Workspace workspace = curves.extend(search.problem().workspace());
    Design design = workspace.design();
    BlockGraph graph = design.graph();
    List<Integer> nodes =
        workspace.nodes().stream().filter(node -> !graph.isCovariate(node)).toList();
    long entryCount = 0;
    int maxColumnCount = 0;
    for (int node : nodes) {
      int columnCount = 1;
      for (int predictor : LinearizedNode.listPredictors(design, node)) {
        columnCount += design.columnsOf(curves.listPredictors(design, node, predictor)).length;
      }
      long parameterCount = (long) columnCount * design.width(node);
      entryCount += parameterCount * parameterCount;
      maxColumnCount = Math.max(maxColumnCount, columnCount);
      if (entryCount > MAX_HESSIAN_ENTRY_COUNT || design.family(node) instanceof CensoredFamily) {
        return Optional.empty();
      }
    }
    double minFraction =
        NodeExpansion.computeMinFraction(workspace.matrix(), nodes, maxColumnCount);
    if (minFraction > 1) {
      return Optional.empty();
    }
    ImputedDataset imputedData = search.problem().imputedData();
    List<NodeFit> fits = nodes.stream().map(search.graph().fits()::get).toList();
    List<LinearizedNode> linearized =
        workspace.inPanels(
            engine.localWithoutProgress(),
            "Linearizing",
            fits,
            (shared, panel) ->
                panel.stream()
                    .map(fit -> new LinearizedNode(shared.matrix(), fit, curves, imputedData))
                    .toList());
    if (!linearized.stream().allMatch(LinearizedNode::isWellConditioned)) {
      return Optional.empty();
    }
    OneStepEstimator estimator =
        new OneStepEstimator(
            design, imputedData, estimate.outliers(), rate, minFraction, linearized);
    estimator.calibratePairs(modeled, search, estimate);
    return Optional.of(estimator);
  }

  /** Whether a resample, which takes each case {@code copies} times, is large enough. */
  public boolean supports(int[] copies) {
    long caseCount = 0;
    for (int count : copies) {
      caseCount += count;
    }
    return caseCount >= minFraction * copies.length;
  }

  /**
   * The edges, with unshrunk strengths, under other weights of the table's rows. Its outlying rows
   * stay down-weighted.
   */
  public List<Edge> estimate(RowWeights resample) {
    RowWeights weights = OutlierWeighting.apply(outliers, resample);
    Reweighting reweighting = Reweighting.of(design, imputedData.weights(weights));
    int componentCount = design.columnsOf(nodes).length;
    int[] columns = IntStream.range(0, design.columns()).toArray();
    float[][] reweighted = new float[componentCount][design.chunkRows()];
    double[][] products = new double[componentCount][columns.length];
    for (int chunk = 0; chunk < design.chunkCount(); chunk++) {
      int component = 0;
      for (int node : nodes) {
        for (float[] residuals : linearized[node].getResiduals(chunk)) {
          RowLoops.multiply(residuals, reweighting.ratios()[chunk], reweighted[component++]);
        }
      }
      reweighting
          .kernels()
          .addProducts(
              design.chunk(chunk), columns, columns.length, reweighted, componentCount, products);
    }
    Regression[] regressions = new Regression[linearized.length];
    int first = 0;
    for (int node : nodes) {
      int width = design.width(node);
      regressions[node] =
          linearized[node].regress(Arrays.copyOfRange(products, first, first + width), reweighting);
      first += width;
    }
    return new ResampleGraph(pairs, regressions, weights.sampleSize()).selectEdges(rate);
  }

  private void calibratePairs(Design modeled, EdgeSearch search, NetworkEstimate estimate) {
    BlockGraph graph = design.graph();
    Map<Pair, Edge> edgesByPair = new HashMap<>();
    for (Edge edge : estimate.edges()) {
      edgesByPair.put(Pair.of(graph.indexOf(edge.from()), graph.indexOf(edge.to())), edge);
    }
    Map<Pair, Integer> responses = new HashMap<>();
    for (CurvedLink link : estimate.curves()) {
      int response = graph.indexOf(link.response());
      responses.put(Pair.of(graph.indexOf(link.argument()), response), response);
    }
    Regression[] regressions = new Regression[linearized.length];
    Reweighting unit = Reweighting.of(design, design.data().weights());
    for (int node : nodes) {
      regressions[node] = linearized[node].regress(unit);
    }
    for (var test : search.testPairs(edgesByPair.keySet(), Integer.MAX_VALUE).tests()) {
      PairStatistics statistics =
          new PairStatistics(modeled, test.pair(), responses.get(test.pair()), linearized);
      pairs.add(
          LinearizedPair.of(modeled, statistics, test, edgesByPair.get(test.pair()), regressions));
    }
  }
}
