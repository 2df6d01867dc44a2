package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.exact.GaussianSet;
import org.bdmrf.numerics.SkylineCholesky;
import org.bdmrf.numerics.Vectors;

/**
 * Draws linked Gaussians of constant precision Q = L Lᵀ together, as L⁻ᵀ (L⁻¹ b + z) with standard
 * normal z. Where few of them have other neighbors in the component, the others are integrated out
 * and keep their values: with those first, L's trailing block is the factor of the few.
 */
final class GaussianUpdate implements ColumnUpdate {
  private final int[] variables;
  private final int eliminatedCount;
  private final SkylineCholesky factor;
  private final SkylineCholesky trailingFactor;

  /** Each variable's entry of b. */
  private final List<TunableEnergy.Coefficient> linear = new ArrayList<>();

  /** {@code required} holds the variables that others depend on. */
  GaussianUpdate(TunableEnergy energy, GaussianSet set, BitSet required) {
    int[] linked = set.variables();
    int[] retained = Arrays.stream(linked).filter(required::get).toArray();
    int[] order =
        IntStream.concat(
                Arrays.stream(linked).filter(v -> !required.get(v)), Arrays.stream(retained))
            .toArray();
    boolean isCheaper = 2.0 * retained.length * retained.length < set.estimateCost();
    Optional<SkylineCholesky> reordered = isCheaper ? set.factorInOrder(order) : Optional.empty();
    eliminatedCount = reordered.isPresent() ? linked.length - retained.length : 0;
    variables = reordered.isPresent() ? order : linked;
    factor = reordered.orElseGet(set::getFactor);
    trailingFactor = factor.extractTrailingBlock(eliminatedCount);
    BitSet others = ConnectedComponents.toBitSet(linked);
    for (int variable : variables) {
      others.clear(variable);
      linear.add(energy.groupTerms(new int[] {variable}, others).getFirst());
      others.set(variable);
    }
  }

  @Override
  public Runnable open(StateColumns chains, RandomGenerator random) {
    // The eliminated variables' entries of b depend on the parents alone, and so are constant.
    double[][] whitened = new double[variables.length][chains.size()];
    for (int row = 0; row < eliminatedCount; row++) {
      linear.get(row).evaluate(chains, whitened[row]);
    }
    factor.solveLower(whitened);
    double[][] offsets = Arrays.copyOfRange(whitened, eliminatedCount, variables.length);
    double[][] x = new double[offsets.length][];
    Arrays.setAll(x, row -> chains.getValues(variables[eliminatedCount + row]));
    return () -> {
      for (int row = 0; row < x.length; row++) {
        linear.get(eliminatedCount + row).evaluate(chains, x[row]);
      }
      trailingFactor.solveLower(x);
      for (int row = 0; row < x.length; row++) {
        Vectors.addScaled(offsets[row], 1, x[row]);
        addNormalVariates(1, random, x[row]);
      }
      trailingFactor.solveUpper(x);
      for (int row = eliminatedCount; row < variables.length; row++) {
        chains.updateFeatures(variables[row]);
      }
    };
  }

  static void addNormalVariates(double standardDeviation, RandomGenerator random, double[] sums) {
    for (int i = 0; i < sums.length; i++) {
      sums[i] += standardDeviation * random.nextGaussian();
    }
  }
}
