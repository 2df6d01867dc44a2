package org.bdmrf.testkit;

import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.sampling.BlockTarget;
import org.bdmrf.model.Model;
import org.bdmrf.registry.Plugins;

/** The contract of a sampler of one block given its parents, with discrete and Gaussian nodes. */
public abstract class BlockSamplerContract extends SamplerContract<BlockTarget> {
  private final Plugins plugins = Plugins.load();

  /** For subclasses. */
  protected BlockSamplerContract() {}

  @Override
  protected List<KnownTarget<BlockTarget>> targets() {
    return List.of(discrete(), conditionalGaussian());
  }

  /** A spin and two counts, with a three-way term, under a parent that must stay at 1. */
  private KnownTarget<BlockTarget> discrete() {
    Model model =
        Model.builder()
            .block("parents")
            .variable("p", family("bernoulli", FamilyOptions.NONE))
            .block("children", "parents")
            .variable("s", family("ising", FamilyOptions.NONE), 0.1)
            .variable("t", family("truncated-poisson", FamilyOptions.NONE.with("max", 3)), 0.2)
            .variable("k", family("poisson", FamilyOptions.NONE), -0.5)
            .term(0.6, "p", "s")
            .term(-0.4, "s", "t")
            .term(0.2, "t", "k")
            .term(0.1, "s", "t", "k")
            .build();
    ToDoubleFunction<int[]> weight =
        x -> {
          int s = 2 * x[1] - 1;
          int t = x[2];
          int k = x[3];
          double terms = 0.7 * s + (0.2 - 0.4 * s) * t + (-0.5 + 0.2 * t + 0.1 * s * t) * k;
          return x[0] == 1 ? Math.exp(terms) / factorial(t) / factorial(k) : 0;
        };
    return new KnownTarget<>(
        "a spin and two counts",
        target(model, 1, 2, 3),
        4,
        ExactExpectations.expectations(new int[] {2, 2, 4, 16}, weight));
  }

  /** Given a, the Gaussians have the linear term b = 0.3 + 0.8 a on g alone. */
  private KnownTarget<BlockTarget> conditionalGaussian() {
    Model model =
        Model.builder()
            .block("all")
            .variable("a", family("bernoulli", FamilyOptions.NONE), -0.9)
            .variable("g", family("gaussian", FamilyOptions.NONE), 0.3)
            .variable("h", family("gaussian", FamilyOptions.NONE.with("variance", 2)))
            .term(0.8, "a", "g")
            .term(0.4, "g", "h")
            .build();
    double determinant = 1 * 0.5 - 0.4 * 0.4;
    double varianceOfG = 0.5 / determinant;
    double covariance = 0.4 / determinant;
    double odds = Math.exp(-0.9 + varianceOfG * (1.1 * 1.1 - 0.3 * 0.3) / 2);
    double chance = odds / (1 + odds);
    double meanOfB = 0.3 + 0.8 * chance;
    double meanSquareOfB = 0.3 * 0.3 * (1 - chance) + 1.1 * 1.1 * chance;
    return new KnownTarget<>(
        "two Gaussians and a switch",
        target(model, 0, 1, 2),
        3,
        List.of(
            new KnownTarget.Expectation("E[a]", x -> x.value(0), chance),
            new KnownTarget.Expectation("E[h]", x -> x.value(2), covariance * meanOfB),
            new KnownTarget.Expectation(
                "E[g h]",
                x -> x.value(1) * x.value(2),
                covariance * (1 + varianceOfG * meanSquareOfB))));
  }

  /** Every variable that is not drawn is held at 1. */
  private static Supplier<BlockTarget> target(Model model, int... drawn) {
    Factorization factorization = new Factorization(model);
    return () -> {
      ModelState state = new ModelState(factorization);
      IntStream.range(0, factorization.size()).forEach(variable -> state.set(variable, 1));
      return new BlockTarget(factorization, drawn, state);
    };
  }

  private Family family(String name, FamilyOptions options) {
    return plugins.family(name).create(options);
  }

  private static double factorial(int n) {
    return n == 0 ? 1 : n * factorial(n - 1);
  }
}
