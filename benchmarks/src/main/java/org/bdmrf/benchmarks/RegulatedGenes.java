package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.apache.commons.math3.special.Erf;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.settings.PointerCandidates;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.Variates;
import org.bdmrf.registry.Plugins;

/**
 * A table of genes that each follow two regulators, by structural equations.
 *
 * @param trueEdges each as the set of its two ends
 */
record RegulatedGenes(Dataset data, PointerCandidates candidates, Set<Set<String>> trueEdges) {
  /** How a gene follows its regulators. */
  enum Mechanism {
    POINTER(true, (r, a, b, t) -> select(r, a, b, t) + 0.4 * r.nextGaussian()),
    POINTER_COUNTS(true, (r, a, b, t) -> drawCount(r, 2 + 0.8 * select(r, a, b, t))),
    POINTER_NOISY(true, (r, a, b, t) -> select(r, a, b, t) + r.nextGaussian()),
    POINTER_NO_CONTEXT(
        true, (r, a, b, _) -> select(r, a, b, r.nextInt(2)) + 0.4 * r.nextGaussian()),
    POINTER_HEAVY_TAILS(true, (r, a, b, t) -> select(r, a, b, t) + 0.3 * drawStudent(r, 3)),
    POINTER_BINARY(true, (r, a, b, t) -> 2 * select(r, a, b, t) + r.nextGaussian() > 0 ? 1 : 0),
    ADDITIVE(false, (r, a, b, _) -> (a + b) / 2 + 0.6 * r.nextGaussian()),
    ADDITIVE_COUNTS(false, (r, a, b, _) -> drawCount(r, 1 + (a + b) / 2)),
    SPARSE_COUNTS(false, (r, a, b, _) -> drawCount(r, -0.5 + (a + b + r.nextGaussian()) / 2)),
    ADDITIVE_BINARY(false, (r, a, b, _) -> a + b + r.nextGaussian() > 0 ? 1 : 0),
    HEAVY_TAILS(false, (r, a, b, _) -> (a + b) / 2 + 0.4 * drawStudent(r, 3)),
    CAUCHY(false, (r, a, b, _) -> (a + b) / 2 + 0.2 * drawStudent(r, 1)),
    SKEWED(false, (r, a, b, _) -> (a + b) / 2 + r.nextExponential()),
    BIMODAL(false, (r, a, b, _) -> (a + b) / 2 + 2 * r.nextInt(2) + 0.3 * r.nextGaussian()),
    VARYING_WIDTH(false, (r, a, b, _) -> (a + b) / 2 + 0.5 * Math.exp(a / 2) * r.nextGaussian()),
    CURVED(false, (r, a, b, _) -> Math.abs(a) + Math.tanh(2 * b) + 0.4 * r.nextGaussian()),
    QUADRATIC(false, (r, a, b, _) -> a + a * a / 2 + b + 0.4 * r.nextGaussian()),
    SATURATED(false, (r, a, b, _) -> Math.tanh(a + b) + 0.2 * r.nextGaussian()),
    FLOORED(false, (r, a, b, _) -> Math.max(0, a + b + 0.5 * r.nextGaussian()));

    private final boolean hasPointer;

    @SuppressWarnings("ImmutableEnumChecker") // The equations have no state.
    private final Equation equation;

    Mechanism(boolean hasPointer, Equation equation) {
      this.hasPointer = hasPointer;
      this.equation = equation;
    }

    boolean hasPointer() {
      return hasPointer;
    }
  }

  @FunctionalInterface
  private interface Equation {
    double draw(RandomGenerator random, double first, double second, int tissue);
  }

  /** The genes take the mechanisms in turn. Every fourth has a follower in its block. */
  static RegulatedGenes draw(
      List<Mechanism> mechanisms, int geneCount, int regulatorCount, int rowCount, long seed) {
    RandomGenerator random = new SplittableRandom(seed);
    double[] tissue = random.ints(rowCount, 0, 2).asDoubleStream().toArray();
    List<NumberColumn> regulators = new ArrayList<>();
    for (int i = 0; i < regulatorCount; i++) {
      double[] values = new double[rowCount];
      Arrays.setAll(values, _ -> random.nextGaussian());
      regulators.add(new NumberColumn("tf_" + i, values));
    }
    List<Column> columns = new ArrayList<>(regulators);
    columns.add(new NumberColumn("tissue", tissue));
    List<String> genes = new ArrayList<>();
    Set<Set<String>> edges = new HashSet<>();
    for (int i = 0; i < geneCount; i++) {
      String gene = "g_" + i;
      List<NumberColumn> pair =
          random.ints(0, regulatorCount).distinct().limit(2).mapToObj(regulators::get).toList();
      Mechanism mechanism = mechanisms.get(i % mechanisms.size());
      double[] first = pair.getFirst().values();
      double[] second = pair.getLast().values();
      double[] values = new double[rowCount];
      Arrays.setAll(
          values,
          row -> mechanism.equation.draw(random, first[row], second[row], (int) tissue[row]));
      columns.add(new NumberColumn(gene, values));
      genes.add(gene);
      pair.forEach(regulator -> edges.add(Set.of(regulator.name(), gene)));
      if (mechanism.hasPointer) {
        edges.add(Set.of("tissue", gene));
      }
      if (i % 4 == 0) {
        double[] follower = new double[rowCount];
        Arrays.setAll(follower, row -> Erf.erf(values[row] / 4) * 2 + random.nextGaussian());
        columns.add(new NumberColumn(gene + "_follower", follower));
        edges.add(Set.of(gene, gene + "_follower"));
      }
    }
    TableSpec spec = new TableSpec().block("regulator", "tf_*", "tissue").block("gene", "g_*");
    return new RegulatedGenes(
        spec.describe(new Table("The genes", columns), Plugins.load()).dataset(),
        PointerCandidates.NONE.with(genes, regulators.stream().map(Column::name).toList()),
        edges);
  }

  /** The tissue's own regulator in 65% of rows, the other in 20%, and neither in 15%. */
  private static double select(RandomGenerator random, double first, double second, int tissue) {
    double uniform = random.nextDouble();
    return uniform < 0.15 ? 0 : (uniform < 0.8) == (tissue == 0) ? first : -second;
  }

  private static double drawCount(RandomGenerator random, double logRate) {
    return Variates.drawPoisson(Math.exp(logRate), random);
  }

  private static double drawStudent(RandomGenerator random, int degreesOfFreedom) {
    double meanSquare = 2 * Variates.drawGamma(degreesOfFreedom / 2.0, random) / degreesOfFreedom;
    return random.nextGaussian() / Math.sqrt(meanSquare);
  }
}
