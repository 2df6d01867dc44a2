package org.bdmrf.testkit;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.NodePath;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.family.Signs;

/** Asks for some penalties in turn, and holds each answer to the shape that the SPI sets. */
final class RecordedPath implements NodePath {
  private final Design design;
  private final int node;
  private final List<Penalty> penalties;
  private final List<NodeFit> fits = new ArrayList<>();

  RecordedPath(Design design, int node, Penalty... penalties) {
    this.design = design;
    this.node = node;
    this.penalties = List.of(penalties);
  }

  @Override
  public int node() {
    return node;
  }

  @Override
  public Optional<Penalty> next() {
    return penalties.stream().skip(fits.size()).findFirst();
  }

  @Override
  public void accept(NodeFit fit) {
    int[] predictors = fit.predictors();
    assertEquals(node, fit.node(), "the fit's node");
    assertArrayEquals(
        Arrays.stream(predictors).sorted().distinct().toArray(),
        predictors,
        "ascending predictors");
    assertEquals(
        fit.starts(design)[predictors.length], fit.coefficients().length, "number of coefficients");
    assertTrue(Arrays.stream(fit.coefficients()).allMatch(Double::isFinite), "finite coefficients");
    assertTrue(fit.converged() && Double.isFinite(fit.loss()), "convergence to a finite loss");
    for (int predictor : predictors) {
      Signs signs = design.signs(node, predictor);
      String pair = ChainData.NAMES.get(predictor) + " in the fit of " + ChainData.NAMES.get(node);
      assertTrue(size(fit, predictor) > 0, pair + " is listed, but zero");
      assertTrue(signs.allows(fit.block(design, predictor)[0][0]), pair + " breaks " + signs);
    }
    fits.add(fit);
  }

  NodeFit last() {
    assertEquals(penalties.size(), fits.size(), "fits accepted, one for each penalty");
    return fits.getLast();
  }

  /** The Euclidean norm of a predictor's coefficients in the last fit. */
  double size(int predictor) {
    return size(last(), predictor);
  }

  private double size(NodeFit fit, int predictor) {
    return Math.sqrt(
        Arrays.stream(fit.block(design, predictor))
            .flatMapToDouble(Arrays::stream)
            .map(c -> c * c)
            .sum());
  }
}
