package org.bdmrf.inference.normalizability;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.numerics.MinimumEigenvalue;
import org.bdmrf.numerics.SparseSymmetric;

/**
 * Weights that must shrink for a model to satisfy a constraint.
 *
 * @param variables the names of the variables that violate the constraint
 * @param terms the indexes of the terms to shrink
 * @param factor the multiplier for their weights, from 0 to 1
 */
public record Repair(List<String> variables, List<Integer> terms, double factor) {
  /**
   * A repair puts the minimum eigenvalue as far above 0 as it was below, since that distance
   * measures the estimation error, but within these bounds.
   */
  private static final double MIN_MARGIN = 0.002;

  private static final double MAX_MARGIN = 0.05;

  /**
   * One repair for each set of linked Gaussians whose precision matrix is not positive definite.
   *
   * @param pairwise a model whose terms have two members each, without functions
   */
  public static List<Repair> ofPrecisions(Model pairwise) {
    BlockGraph graph = pairwise.graph();
    Map<Precision.Entry, Integer> termIndexes = new LinkedHashMap<>();
    for (int index = 0; index < pairwise.terms().size(); index++) {
      Term term = pairwise.terms().get(index);
      int earlier = graph.indexOf(term.members().getFirst().variable());
      int later = graph.indexOf(term.members().getLast().variable());
      if (term.weight() != 0
          && graph.blockOf(earlier) == graph.blockOf(later)
          && Precision.isQuadratic(graph.variable(earlier).family())
          && Precision.isQuadratic(graph.variable(later).family())) {
        termIndexes.put(
            new Precision.Entry(later, earlier, new Monomial(new int[0], term.weight())), index);
      }
    }
    List<Repair> repairs = new ArrayList<>();
    for (Precision precision : Precision.split(graph, List.copyOf(termIndexes.keySet()))) {
      SparseSymmetric matrix = precision.evaluate(new double[0]);
      if (Precision.isDefinite(matrix) != Verdict.Answer.YES) {
        repairs.add(
            new Repair(
                Arrays.stream(precision.variables())
                    .mapToObj(v -> graph.variable(v).name())
                    .toList(),
                precision.entries().stream().map(termIndexes::get).toList(),
                findDefiniteFactor(matrix)));
      }
    }
    return repairs;
  }

  /** With a unit diagonal, scaling the rest by f turns an eigenvalue e into 1 - f (1 - e). */
  private static double findDefiniteFactor(SparseSymmetric matrix) {
    if (!Arrays.stream(matrix.diagonal()).allMatch(entry -> entry > 0)) {
      return 0;
    }
    double eigenvalue = MinimumEigenvalue.of(matrix).estimate();
    for (double margin = Math.clamp(Math.abs(eigenvalue), MIN_MARGIN, MAX_MARGIN);
        margin < 1;
        margin *= 2) {
      double factor = (1 - margin) / (1 - eigenvalue);
      double[] scaled = Arrays.stream(matrix.entries()).map(entry -> entry * factor).toArray();
      SparseSymmetric shrunk =
          new SparseSymmetric(matrix.diagonal(), matrix.rows(), matrix.columns(), scaled);
      if (Precision.isDefinite(shrunk) == Verdict.Answer.YES) {
        return factor;
      }
    }
    return 0;
  }
}
