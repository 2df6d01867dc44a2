package org.bdmrf.inference.curve;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.Family;
import org.bdmrf.family.ScalarFamily;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.solver.ResidualScan;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.numerics.ChiSquare;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Engine;

/**
 * Finds the links that are worth a test, from one matrix product: each node's linear residual
 * against each variable's spline basis.
 *
 * @param arguments the variables whose bases are appended to the design, ascending
 */
record CurveScreen(int[] arguments, double minZScore) implements Serializable {
  /**
   * A curve must have this multiple correlation with the residual: Cohen's small effect. In large
   * tables, rounding and monotone transforms make smaller ones significant.
   */
  private static final double MIN_CORRELATION = 0.1;

  /**
   * With more arguments, pairs without an edge are screened for a U shape only: a third the cost.
   */
  private static final int MAX_FULLY_SCREENED_ARGUMENTS = 300;

  /** A panel holds only residuals, and reads each basis from memory once. */
  private static final int MAX_PANEL_SIZE = 64;

  /** The variables that may be the argument of a curve, ascending. */
  static int[] listArguments(Design design) {
    return IntStream.range(0, design.graph().size())
        .filter(
            variable -> isScalar(design, variable) && design.family(variable).levels().size() != 2)
        .toArray();
  }

  List<Link> findCandidates(Workspace extended, List<NodeFit> fits, Engine engine) {
    if (arguments.length == 0) {
      return List.of();
    }
    List<NodeFit> responses =
        fits.stream().filter(fit -> isResponse(extended.design(), fit.node())).toList();
    return extended
        .inPanels(engine, "Screening curves", responses, MAX_PANEL_SIZE, this::scanPanel)
        .stream()
        .flatMap(List::stream)
        .toList();
  }

  /** Whether the families leave the pair's weight free, so that a curve may change it. */
  static boolean isUnconstrained(Design design, int node, int predictor) {
    return design.signs(node, predictor) == Signs.ANY
        && !design.candidates().isLimitedByComponent(node, predictor);
  }

  private static boolean isScalar(Design design, int variable) {
    return design.width(variable) == 1 && design.family(variable) instanceof ScalarFamily;
  }

  private static boolean isResponse(Design design, int node) {
    Family family = design.family(node);
    return isScalar(design, node)
        && !design.graph().isCovariate(node)
        && !family.tails().limitsEta();
  }

  private List<List<Link>> scanPanel(Workspace workspace, List<NodeFit> panel) {
    Design design = workspace.design();
    int[] columns = listScannedColumns(design, panel);
    double[][] correlations = ResidualScan.computeCorrelations(workspace.matrix(), panel, columns);
    return IntStream.range(0, panel.size())
        .mapToObj(i -> findLinks(design, panel.get(i), columns, correlations[i]))
        .toList();
  }

  private int[] listScannedColumns(Design design, List<NodeFit> panel) {
    BitSet neighbors = new BitSet();
    panel.forEach(fit -> Arrays.stream(fit.predictors()).forEach(neighbors::set));
    int[] columns = new int[design.columns()];
    int count = 0;
    for (int i = 0; i < arguments.length; i++) {
      int first = design.firstColumn(design.graph().size() + i);
      int end = first + countScannedColumns(design, neighbors, i);
      for (int column = first; column < end; column++) {
        columns[count++] = column;
      }
    }
    return Arrays.copyOf(columns, count);
  }

  private int countScannedColumns(Design design, BitSet neighbors, int argumentIndex) {
    int width = design.width(design.graph().size() + argumentIndex);
    return arguments.length <= MAX_FULLY_SCREENED_ARGUMENTS
            || neighbors.get(arguments[argumentIndex])
        ? width
        : Math.min(1, width);
  }

  private List<Link> findLinks(Design design, NodeFit fit, int[] columns, double[] correlations) {
    List<Link> links = new ArrayList<>();
    // No statistic below this has the minimum z-score, at any degrees of freedom.
    double minSquare =
        Math.max(MIN_CORRELATION * MIN_CORRELATION, minZScore * minZScore / design.sampleSize());
    BitSet neighbors = new BitSet();
    Arrays.stream(fit.predictors()).forEach(neighbors::set);
    // One column of a basis that passes has at least its part of that statistic.
    double minCorrelation = Math.sqrt(minSquare / SplineBasis.TEST_KNOTS.length);
    for (int position = findAtLeast(correlations, 0, minCorrelation);
        position < columns.length;
        position = findAtLeast(correlations, position + 1, minCorrelation)) {
      int basis = design.variableOf(columns[position]);
      int index = basis - design.graph().size();
      int start = position - (columns[position] - design.firstColumn(basis));
      int count = countScannedColumns(design, neighbors, index);
      double square = Math.pow(Vectors.norm(correlations, start, start + count), 2);
      if (square >= minSquare
          && ChiSquare.toZScore(Math.sqrt(square * design.sampleSize()), count) >= minZScore
          && isPossible(design, new Link(arguments[index], fit.node()))) {
        links.add(new Link(arguments[index], fit.node()));
      }
    }
    return links.stream().distinct().toList();
  }

  /** The first index from {@code from} on whose absolute value reaches a level, or the length. */
  private static int findAtLeast(double[] values, int from, double level) {
    for (int i = from; i < values.length; i++) {
      if (Math.abs(values[i]) >= level) {
        return i;
      }
    }
    return values.length;
  }

  private static boolean isPossible(Design design, Link link) {
    return isUnconstrained(design, link.response(), link.argument())
        && (!link.isWithinBlock(design) || TiltRegression.supports(design.family(link.argument())));
  }
}
