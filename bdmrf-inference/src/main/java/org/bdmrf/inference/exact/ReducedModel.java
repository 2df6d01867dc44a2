package org.bdmrf.inference.exact;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.Feature;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.Monomial;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.bdmrf.numerics.Vectors;

/**
 * A component of Gaussians, reduced to its few tilted ones by integrating out the rest. Where those
 * have the linear term b = Σ v_m m over monomials m, the integral adds b Q⁻¹ b / 2 to the energy: a
 * term of weight v_m Q⁻¹ v_n for each pair of monomials.
 *
 * @param model the inputs, and then the tilted variables
 * @param sourceVariables for each of its variables, the index in the source model
 * @param eliminated the other Gaussians, in the source model
 */
public record ReducedModel(
    Factorization model, int[] sourceVariables, int inputCount, GaussianSet eliminated)
    implements Serializable {
  /**
   * Empty unless all the variables are Gaussian, and a reduced sweep costs less than a full one.
   */
  public static Optional<ReducedModel> of(Factorization source, int[] component) {
    int[] gaussians = GaussianSet.findEligible(source, component);
    BitSet isEliminated = ConnectedComponents.toBitSet(gaussians);
    int[] tilted = Arrays.stream(component).filter(v -> !isEliminated.get(v)).toArray();
    if (gaussians.length == 0
        || !Arrays.stream(tilted)
            .allMatch(v ->
                source.family(v) instanceof QuadraticFamily && !source.node(v).hasClosedForm())) {
      return Optional.empty();
    }
    GaussianSet set = GaussianSet.of(source, gaussians).orElse(null);
    if (set == null || !set.hasConstantPrecision()) {
      return Optional.empty();
    }
    Map<List<Integer>, double[]> columns = collectLinearTerms(source, gaussians);
    BitSet isTilted = ConnectedComponents.toBitSet(tilted);
    IntPredicate isRetained = feature -> isTilted.get(source.variableOf(feature));
    List<List<Integer>> monomials = List.copyOf(columns.keySet());
    long[] degrees =
        monomials.stream().mapToLong(m -> m.stream().filter(isRetained::test).count()).toArray();
    long retainedCount = Arrays.stream(degrees).sum();
    if (Arrays.stream(degrees).anyMatch(degree -> degree > 1)
        || retainedCount * monomials.size() > set.estimateCost()) {
      return Optional.empty();
    }
    int[] inputs = ConnectedComponents.findInputs(source, component).stream().toArray();
    ModelBuilder builder = Model.builder().block("inputs");
    Arrays.stream(inputs).forEach(v -> builder.variable(source.graph().variable(v)));
    builder.block("tilted", "inputs");
    for (int variable : tilted) {
      builder.variable(
          source.graph().variable(variable), source.model().intercepts().get(variable));
    }
    for (Monomial term : ConnectedComponents.collectTerms(source, tilted)) {
      if (term.selectFeatures(f -> isEliminated.get(source.variableOf(f))).length == 0) {
        builder.term(term.weight(), toMembers(source, Arrays.stream(term.features()).boxed()));
      }
    }
    List<double[]> whitened = new ArrayList<>(columns.values());
    whitened.forEach(set.getFactor()::solveLower);
    for (int m = 0; m < degrees.length; m++) {
      for (int n = 0; n <= m; n++) {
        if (degrees[m] + degrees[n] > 0) {
          builder.term(
              Vectors.dot(whitened.get(m), whitened.get(n)) / (m == n ? 2 : 1),
              toMembers(
                  source, Stream.concat(monomials.get(m).stream(), monomials.get(n).stream())));
        }
      }
    }
    int[] variables = IntStream.concat(Arrays.stream(inputs), Arrays.stream(tilted)).toArray();
    return Optional.of(
        new ReducedModel(new Factorization(builder.build()), variables, inputs.length, set));
  }

  /** The indexes of the tilted variables in the reduced model. */
  public int[] listTiltedVariables() {
    return IntStream.range(inputCount, sourceVariables.length).toArray();
  }

  /** Copies the inputs from a state of the source model. */
  public void loadInputs(ModelState source, ModelState reduced) {
    for (int i = 0; i < inputCount; i++) {
      reduced.set(i, source.value(sourceVariables[i]));
    }
  }

  /** Copies the tilted variables into a state of the source model. */
  public void storeTiltedVariables(ModelState reduced, ModelState source) {
    for (int i = inputCount; i < sourceVariables.length; i++) {
      source.set(sourceVariables[i], reduced.value(i));
    }
  }

  /** By its features, each monomial's weights in the Gaussians' linear term. */
  private static Map<List<Integer>, double[]> collectLinearTerms(
      Factorization source, int[] gaussians) {
    BitSet isGaussian = ConnectedComponents.toBitSet(gaussians);
    Map<List<Integer>, double[]> columns = new LinkedHashMap<>();
    columns.put(
        List.of(),
        Arrays.stream(gaussians).mapToDouble(v -> source.model().intercepts().get(v)[0]).toArray());
    for (int row = 0; row < gaussians.length; row++) {
      for (Monomial term : source.termsOf(gaussians[row])) {
        int[] others = term.selectFeatures(f -> !isGaussian.get(source.variableOf(f)));
        if (others.length == term.features().length - 1) {
          List<Integer> key = Arrays.stream(others).boxed().toList();
          columns.computeIfAbsent(key, _ -> new double[gaussians.length])[row] += term.weight();
        }
      }
    }
    return columns;
  }

  private static Member[] toMembers(Factorization source, Stream<Integer> features) {
    return features
        .map(source::feature)
        .map((Feature f) -> new Member(source.name(f.variable()), f.component(), f.function()))
        .toArray(Member[]::new);
  }
}
