package org.bdmrf.inference.interaction;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.inference.assembly.ModeratedNode;
import org.bdmrf.inference.moderation.HigherOrderTerm;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/** The final regressions of all nodes. */
record NodeRegressionFits(
    CenteredStatistics statistics,
    List<NodeRegression> regressions,
    List<NodeRegression.Estimate> results) {

  static NodeRegressionFits of(
      CenteredStatistics statistics, List<NodeRegression> regressions, Engine engine) {
    List<Task<CenteredStatistics, NodeRegression.Estimate>> tasks = new ArrayList<>();
    regressions.forEach(regression -> tasks.add(regression::fit));
    return new NodeRegressionFits(
        statistics, regressions, engine.map("Refitting", statistics, tasks));
  }

  List<NodeFit> getPairwiseFits() {
    return results.stream().map(NodeRegression.Estimate::pairwise).toList();
  }

  /** The nodes that have terms. */
  Map<Integer, ModeratedNode> getModeratedNodes() {
    return results.stream()
        .filter(result -> !result.weights().isEmpty())
        .collect(
            Collectors.toMap(
                result -> result.pairwise().node(), NodeRegression.Estimate::moderatedNode));
  }

  /** Averages a term's weights over its ends, each of which has a given fraction. */
  HigherOrderTerm buildTerm(Product product, double qValue, IntToDoubleFunction endFraction) {
    TensorIndex tensor = new TensorIndex(statistics.getFactors(product));

    double[] weights = new double[tensor.size()];
    for (int i = 0; i < results.size(); i++) {
      int term = regressions.get(i).products().indexOf(product);
      int position = product.members().indexOf(regressions.get(i).node());
      for (int index = 0; term >= 0 && index < weights.length; index++) {
        double[][] atEnd = results.get(i).weights().get(term);
        weights[index] +=
            atEnd[tensor.getIndexWithout(index, position)][tensor.getComponent(index, position)]
                * endFraction.applyAsDouble(regressions.get(i).node());
      }
    }
    return new HigherOrderTerm(tensor.factors(), weights, qValue);
  }
}
