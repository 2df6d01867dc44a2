package org.bdmrf.inference.curve;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.inference.assembly.ModeratedNode;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.inference.solver.NodeLikelihood;
import org.bdmrf.inference.solver.Refit;

/**
 * One node on its neighbors, and on the spline bases of some of them.
 *
 * @param neighbors ascending
 * @param arguments the neighbors that enter with a basis
 */
record SplineRegression(int node, int[] neighbors, int[] arguments) implements Serializable {

  /** Fits the regression by maximum likelihood, and converts it to weights in the data's units. */
  CurvedConditional fit(Design design) {
    double[] knots = SplineBasis.chooseKnots(design);
    Design extended = design.withPredictors(SplineBasis.listColumns(design, arguments, knots));
    DesignOperator matrix = new DesignOperator(extended);
    NodeFit fit =
        new Refit(matrix, node).fit(listPredictors(extended), NodeFit.empty(extended, node));
    ModeratedNode center = ModeratedNode.of(matrix, fit);
    double[][] weights =
        Arrays.stream(neighbors)
            .mapToObj(neighbor -> computeWeights(extended, fit, neighbor, center.variance()))
            .toArray(double[][]::new);
    List<CurvedConditional.Spline> splines =
        IntStream.range(0, arguments.length)
            .mapToObj(i -> {
              int basis = design.graph().size() + i;
              return new CurvedConditional.Spline(
                  arguments[i],
                  new SplineBasis(design, arguments[i], knots)
                      .combine(computeWeights(extended, fit, basis, center.variance())),
                  computePartialCorrelation(matrix, fit, arguments[i], basis));
            })
            .toList();
    double residualVariance = new NodeLikelihood(matrix, node).score(fit).residualVariance();
    return new CurvedConditional(
        node,
        center,
        design.scale(node).spread() * Math.sqrt(residualVariance),
        neighbors,
        weights,
        splines);
  }

  private double[] computeWeights(Design design, NodeFit fit, int predictor, double variance) {
    double[][] slopes = fit.block(design, predictor);
    return Arrays.stream(design.scale(predictor).inDataUnits(slopes, design.scale(node)))
        .mapToDouble(component -> component[0] / variance)
        .toArray();
  }

  /** The root of the fraction of the residual variance that a variable and its basis explain. */
  private double computePartialCorrelation(
      DesignOperator matrix, NodeFit fit, int argument, int basis) {
    int[] others =
        Arrays.stream(fit.predictors()).filter(p -> p != argument && p != basis).toArray();
    NodeFit reduced = new Refit(matrix, node).fit(others, fit);
    NodeLikelihood likelihood = new NodeLikelihood(matrix, node);
    NodeLikelihood.Score with = likelihood.score(fit);
    NodeLikelihood.Score without = likelihood.score(reduced);
    // Martingale residuals do not shrink as a fit improves, so Cox and Snell's R² stands in.
    double ratio =
        matrix.design().family(node) instanceof CensoredFamily
            ? Math.exp(2 * (with.loss() - without.loss()))
            : with.residualVariance() / without.residualVariance();
    return Math.sqrt(Math.max(0, 1 - ratio));
  }

  private int[] listPredictors(Design extended) {
    int first = extended.graph().size();
    return IntStream.concat(
            Arrays.stream(neighbors), IntStream.range(first, first + arguments.length))
        .filter(predictor -> extended.width(predictor) > 0)
        .toArray();
  }
}
