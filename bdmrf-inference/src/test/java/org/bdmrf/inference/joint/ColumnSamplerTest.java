package org.bdmrf.inference.joint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.bdmrf.inference.conditional.Families.gaussian;
import static org.bdmrf.inference.conditional.Families.named;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.stat.StatUtils;
import org.apache.commons.math3.util.MathArrays;
import org.bdmrf.function.PiecewiseLinear;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.bdmrf.model.RowWeights;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.task.Seeds;
import org.junit.jupiter.api.Test;

/** Compares the chains' means with quadrature. */
class ColumnSamplerTest {
  private static final int CHAIN_COUNT = 512;
  private static final int SWEEP_COUNT = 400;
  private static final int LINK_COUNT = 12;
  private static final PiecewiseLinear CURVE =
      PiecewiseLinear.of(new double[] {-2, 0.3, 1.5}, knot -> Math.abs(knot) - 1);

  /**
   * Two binaries that exclude each other, one of which shifts x. A curve of x acts on the first of
   * a chain of Gaussians, whose others are integrated out.
   */
  private static Model createModel() {
    ModelBuilder builder =
        Model.builder()
            .block("all")
            .variable("a", named("bernoulli"), 5)
            .variable("b", named("bernoulli"), 5.5)
            .variable("x", gaussian(1), -0.5)
            .term(-12, "a", "b")
            .term(0.8, "a", "x");
    for (int i = 0; i < LINK_COUNT; i++) {
      builder.variable("y" + i, gaussian(1), 0.1 * i);
      if (i > 0) {
        builder.term(0.45, "y" + (i - 1), "y" + i);
      }
    }
    return builder.term(0.7, new Member("x", CURVE), new Member("y0")).build();
  }

  /** The means of a, x and y0. */
  private static double[] integrate() {
    RealMatrix precision = MatrixUtils.createRealIdentityMatrix(LINK_COUNT);
    for (int i = 1; i < LINK_COUNT; i++) {
      precision.setEntry(i, i - 1, -0.45);
      precision.setEntry(i - 1, i, -0.45);
    }
    double[] covariances = MatrixUtils.inverse(precision).getRow(0);
    double baseMean =
        IntStream.range(0, LINK_COUNT).mapToDouble(i -> covariances[i] * 0.1 * i).sum();
    double[] sums = new double[3];
    double total = 0;
    for (int step = -800; step <= 800; step++) {
      double x = step / 100.0;
      double input = 0.7 * CURVE.apply(x);
      for (int a = 0; a < 2; a++) {
        double logWeight =
            5 * a + (0.8 * a - 0.5 - x / 2) * x + input * (baseMean + input * covariances[0] / 2);
        double weight = Math.exp(logWeight) * (1 + Math.exp(5.5 - 12 * a));
        total += weight;
        Vectors.addScaled(new double[] {a, x, baseMean + input * covariances[0]}, weight, sums);
      }
    }
    return MathArrays.scale(1 / total, sums);
  }

  @Test
  void chainsHaveTheModelsMeans() {
    Model model = createModel();
    List<double[]> columns = Collections.nCopies(model.graph().size(), new double[] {0, 1});
    Dataset dataset = new Dataset(model.graph(), columns, RowWeights.equal(2), Set.of());
    BlockComponent component = BlockComponent.findAll(new Factorization(model), dataset).getFirst();
    ComponentData data = component.extractData();
    ColumnSampler sampler =
        new ColumnSampler(component.model(), component, new CalibrationState(component, data));
    StateColumns chains = new StateColumns(sampler.layout(), data.drawRows(CHAIN_COUNT, 1));
    Runnable sweep = sampler.open(chains, Seeds.stream(1));
    List<String> names = List.of("a", "x", "y0");
    double[] means = new double[names.size()];
    for (int i = -50; i < SWEEP_COUNT; i++) {
      sweep.run();
      for (int k = 0; i >= 0 && k < means.length; k++) {
        double[] values = chains.getValues(component.model().graph().indexOf(names.get(k)));
        means[k] += StatUtils.mean(values) / SWEEP_COUNT;
      }
    }
    assertThat(means).containsExactly(integrate(), within(0.015));
  }
}
