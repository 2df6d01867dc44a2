package org.bdmrf.inference.comparison;

import java.util.List;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.inference.analysis.Analysis;

/**
 * The groups' networks, and the tests of whether they differ.
 *
 * @param networks one for each group, in the order of its names
 * @param structure tests the largest difference in any edge's strength
 * @param totalStrength tests the difference in the sum of the edges' absolute strengths
 * @param edges the pairs that any group links, by decreasing difference
 * @param nodes by decreasing difference in strength
 */
public record GroupDifferences(
    Groups groups,
    List<Analysis> networks,
    int permutations,
    PermutationTestResult structure,
    PermutationTestResult totalStrength,
    List<EdgeTest> edges,
    List<NodeTest> nodes,
    List<Diagnostic> diagnostics) {
  /** An edge's strength in each group, 0 where it was not selected. */
  public record EdgeTest(
      String from, String to, double[] strengths, PermutationTestResult outcome) {}

  /** A node's strength in each group. */
  public record NodeTest(String name, double[] strengths, PermutationTestResult outcome) {}

  /** The edges that differ with at most this chance of naming any wrongly. */
  public List<EdgeTest> findDifferingEdges(double level) {
    return edges.stream().filter(edge -> edge.outcome().adjusted() <= level).toList();
  }
}
