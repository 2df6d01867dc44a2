package org.bdmrf.inference.selection;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.imputation.ImputedDataset;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.selection.EdgeRule;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.task.Engine;

/** Everything that a selection works from. */
public record NodewiseProblem(
    Workspace workspace, ImputedDataset imputedData, EdgeRule rule, long seed)
    implements Serializable {
  public Design design() {
    return workspace.design();
  }

  /** Runs a selector, and completes its graph with the required edges and any missing fits. */
  public SelectedGraph select(GraphSelector selector, Engine engine) {
    SelectedGraph selected =
        selector.select(new SelectionContext(this, imputedData.observed(), engine));
    for (Pair pair : selected.evidence().keySet()) {
      boolean inRange =
          0 <= pair.earlier()
              && pair.earlier() < pair.later()
              && pair.later() < design().graph().size();
      if (!inRange || design().signs(pair.later(), pair.earlier()) == Signs.NEITHER) {
        throw new IllegalStateException(
            "The selector '%s' returned %s, which is no candidate."
                .formatted(selector.name(), pair));
      }
    }
    if (selected.fits().isEmpty()) {
      return refit(selected, engine);
    }
    if (selected.fits().size() != design().graph().size()) {
      throw new IllegalStateException(
          "The selector '%s' must return one fit for each variable, or none."
              .formatted(selector.name()));
    }
    return selected;
  }

  /** The selected and the required edges, with maximum-likelihood fits on this problem's design. */
  public SelectedGraph refit(SelectedGraph selected, Engine engine) {
    WorkingGraph graph = new WorkingGraph(design());
    selected.evidence().keySet().forEach(pair -> graph.set(pair, true));
    Map<Pair, Double> evidence = graph.completeEvidence(selected.evidence());
    List<NodeFit> fits =
        graph.refit(
            workspace,
            node ->
                selected.fits().isEmpty()
                    ? NodeFit.empty(design(), node)
                    : selected.fits().get(node),
            engine);
    return new SelectedGraph(fits, evidence, true, selected.summary(), selected.whyEmpty());
  }

  /** Whether a pair's edge is for the data to decide. */
  public boolean isCandidate(int earlier, int later) {
    return design().signs(later, earlier) != Signs.NEITHER
        && !design().candidates().isRequired(later, earlier);
  }

  /** The number of candidate pairs of each {@link #getEdgeKind kind}. */
  long[] countCandidatesByKind() {
    long[] counts = new long[2 * design().graph().blocks().size()];
    int[] classes = design().classifyVariables();
    int[] representatives = new int[classes.length];
    int[] sizes = new int[classes.length];
    for (int later = 0; later < classes.length; later++) {
      for (int index = 0; sizes[index] > 0; index++) {
        if (isCandidate(representatives[index], later)) {
          counts[getEdgeKind(representatives[index], later)] += sizes[index];
        }
      }
      representatives[classes[later]] = later;
      sizes[classes[later]]++;
    }
    return counts;
  }

  /** Twice the later variable's block, plus 1 if the pair's edge would be directed. */
  int getEdgeKind(int earlier, int later) {
    return 2 * design().graph().blockOf(later)
        + (design().candidates().isDirected(later, earlier) ? 1 : 0);
  }

  /** Whether some parent of a node is for the data to decide. */
  boolean hasCandidateParent(int node) {
    for (int other = 0; other < node; other++) {
      if (design().candidates().isDirected(node, other) && isCandidate(other, node)) {
        return true;
      }
    }
    return false;
  }
}
