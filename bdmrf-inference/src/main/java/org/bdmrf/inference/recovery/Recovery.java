package org.bdmrf.inference.recovery;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.inference.selection.NeighborhoodUnion;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.solver.PenaltySchedule;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.inference.structure.MarkovStructure;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.selection.EdgeRule;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;

/**
 * The edges that Yang's equation 32 finds at one penalty, against the true ones. An undirected edge
 * counts if both its ends select it, and directions are ignored.
 *
 * @param truePositiveRate the fraction of true edges that are found
 * @param falsePositiveRate the fraction of other pairs that are found
 */
public record Recovery(double truePositiveRate, double falsePositiveRate) implements Serializable {
  /**
   * The recovery at each of some descending penalties, with mu equal to lambda.
   *
   * @param data without missing cells; its blocks need not be those of the truth
   */
  public static List<Recovery> evaluatePath(
      Dataset data, Model truth, Estimator estimator, double... lambdas) {
    BlockGraph graph = data.graph();
    Set<Pair> edges = new HashSet<>();
    for (MarkovStructure.Link link : new MarkovStructure(truth).skeleton()) {
      int from = graph.indexOf(link.from());
      int to = graph.indexOf(link.to());
      edges.add(new Pair(Math.min(from, to), Math.max(from, to)));
    }
    Candidates candidates = new Candidates(graph, FitSettings.DEFAULT.constraints(), true);
    Workspace workspace = new Workspace(Design.of(data, candidates), estimator);
    List<Penalty> penalties =
        Arrays.stream(lambdas).mapToObj(lambda -> new Penalty(lambda, lambda)).toList();
    List<PenaltySchedule> schedules =
        workspace.nodes().stream().map(node -> new PenaltySchedule(node, penalties)).toList();
    List<List<NodeFit>> paths =
        workspace.inPanels(Engine.sequential(), "Solving", schedules, Workspace::solve);
    double nonEdgeCount = graph.size() * (graph.size() - 1.0) / 2 - edges.size();
    List<Recovery> recoveries = new ArrayList<>();
    for (int step = 0; step < lambdas.length; step++) {
      int stepIndex = step;
      List<NodeFit> fits =
          workspace.indexByNode(paths.stream().map(path -> path.get(stepIndex)).toList());
      List<Pair> found = NeighborhoodUnion.edges(graph, fits, EdgeRule.AND);
      double truePositives = (double) found.stream().filter(edges::contains).count();
      recoveries.add(
          new Recovery(
              truePositives / Math.max(1, edges.size()),
              (found.size() - truePositives) / Math.max(1, nonEdgeCount)));
    }
    return recoveries;
  }

  public boolean isExact() {
    return truePositiveRate == 1 && falsePositiveRate == 0;
  }
}
