package org.bdmrf.inference.order;

import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.bdmrf.selection.Pair;

/**
 * Scores a block, or several merged ones, given a set of parents. A set of blocks is a bit mask.
 *
 * @param blockOfVariable by the sample's variable
 */
record BlockScorer(StatisticSample sample, int[] blockOfVariable, int blockCount)
    implements Serializable {

  /**
   * One factor of an order's distribution.
   *
   * @param visitedBlocks the result is the same without any parent that is not among these
   */
  record LocalScore(ConditionalGraph graph, double score, int visitedBlocks)
      implements Serializable {}

  LocalScore scoreBlocks(int blocks, int parents) {
    BitSet nodes = selectVariables(blocks);
    NeighborhoodSearch search = new NeighborhoodSearch(sample, nodes, selectVariables(parents));
    ConditionalGraph graph = ConditionalGraph.of(nodes, search.getNeighbors());
    int visited =
        search.getVisited().stream().map(v -> 1 << blockOfVariable[v]).reduce(0, (a, b) -> a | b);
    return new LocalScore(graph, graph.computeScore(sample), visited);
  }

  /**
   * A block's score for each set of parents, indexed by mask; the block's own bit is ignored. A set
   * is searched only if no superset's result carries over.
   */
  LocalScore[] scoreParentSets(int block) {
    int own = 1 << block;
    LocalScore[] scores = new LocalScore[1 << blockCount];
    for (int parents = scores.length - 1; parents >= 0; parents--) {
      int unused = findUnusedBlock(scores, parents, own);
      scores[parents] = unused == 0 ? scoreBlocks(own, parents & ~own) : scores[parents | unused];
    }
    return scores;
  }

  /** The graph of some blocks that has those of the edges that their parents allow. */
  ConditionalGraph restrictEdges(List<Pair> edges, int blocks, int parents) {
    BitSet allowed = selectVariables(blocks | parents);
    BitSet[] neighbors = new BitSet[blockOfVariable.length];
    Arrays.setAll(neighbors, _ -> new BitSet(0));
    for (Pair edge : edges) {
      if (allowed.get(edge.earlier()) && allowed.get(edge.later())) {
        neighbors[edge.earlier()].set(edge.later());
        neighbors[edge.later()].set(edge.earlier());
      }
    }
    return ConditionalGraph.of(selectVariables(blocks), neighbors);
  }

  /** The mask of a block outside the set whose addition changes nothing, or 0. */
  private static int findUnusedBlock(LocalScore[] scores, int parents, int own) {
    for (int other = 1; other < scores.length; other <<= 1) {
      if ((parents & other) == 0
          && (other == own || (scores[parents | other].visitedBlocks & other) == 0)) {
        return other;
      }
    }
    return 0;
  }

  private BitSet selectVariables(int blocks) {
    BitSet variables = new BitSet();
    for (int variable = 0; variable < blockOfVariable.length; variable++) {
      variables.set(variable, (blocks >> blockOfVariable[variable] & 1) == 1);
    }
    return variables;
  }
}
