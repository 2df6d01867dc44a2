package org.bdmrf.testkit;

import static org.bdmrf.family.FamilyOptions.NONE;

import java.util.List;
import java.util.stream.DoubleStream;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Nested;

class BuiltInFamiliesTest {
  private static final Plugins PLUGINS = Plugins.load();

  abstract static class BuiltIn extends FamilyContract {
    private final String name;
    private final List<FamilyOptions> options;

    BuiltIn(String name, FamilyOptions... options) {
      this.name = name;
      this.options = List.of(options);
    }

    @Override
    protected FamilyProvider provider() {
      return PLUGINS.family(name);
    }

    @Override
    protected List<FamilyOptions> options() {
      return options;
    }

    /** Rates range widely enough to reach every branch of the count samplers. */
    @Override
    protected List<double[]> etas(Family family) {
      return family.hasLogRate()
          ? DoubleStream.of(-3, 0, 1.5, 2.4, 3, 4.6, 7).mapToObj(e -> new double[] {e}).toList()
          : super.etas(family);
    }
  }

  @Nested
  class Gaussian extends BuiltIn {
    Gaussian() {
      super("gaussian", NONE, NONE.with("variance", 2.5));
    }
  }

  @Nested
  class Bernoulli extends BuiltIn {
    Bernoulli() {
      super("bernoulli", NONE, NONE.with("levels", List.of("no", "yes")));
    }
  }

  @Nested
  class Ising extends BuiltIn {
    Ising() {
      super("ising", NONE);
    }
  }

  @Nested
  class Categorical extends BuiltIn {
    Categorical() {
      super(
          "categorical",
          NONE.with("levels", 2),
          NONE.with("levels", List.of("a", "b", "c")),
          NONE.with("levels", 20));
    }
  }

  @Nested
  class Ordinal extends BuiltIn {
    Ordinal() {
      super(
          "ordinal",
          NONE.with("values", List.of(1.0, 2.0, 3.0)),
          NONE.with("levels", List.of("low", "medium", "high")),
          NONE.with("values", List.of(0.0, 1.0, 5.0, 40.0))
              .with("weights", List.of(0.9, 0.07, 0.02, 0.01)),
          NONE.with("values", List.of(0.0, 0.5)).with("scores", List.of(-1.0, 3.0)));
    }
  }

  @Nested
  class Exponential extends BuiltIn {
    Exponential() {
      super("exponential", NONE);
    }
  }

  @Nested
  class Gamma extends BuiltIn {
    Gamma() {
      super("gamma", NONE.with("shape", 0.4), NONE.with("shape", 7.5));
    }
  }

  @Nested
  class Beta extends BuiltIn {
    Beta() {
      super("beta", NONE, NONE.with("margin", 0.01));
    }

    @Override
    protected List<double[]> etas(Family family) {
      return List.of(
          new double[] {0, 0},
          new double[] {-0.7, -0.4},
          new double[] {-1.5, 3},
          new double[] {4, 30},
          new double[] {300, 500});
    }
  }

  @Nested
  class Hurdle extends BuiltIn {
    Hurdle() {
      super(
          "hurdle", NONE.with("values", List.of(1.0, 2.0, 7.0)).with("weights", List.of(6, 3, 1)));
    }
  }

  @Nested
  class NegativeBinomial extends BuiltIn {
    NegativeBinomial() {
      super("negative-binomial", NONE.with("size", 0.5), NONE.with("size", 12));
    }
  }

  @Nested
  class Poisson extends BuiltIn {
    Poisson() {
      super("poisson", NONE);
    }
  }

  @Nested
  class TruncatedPoisson extends BuiltIn {
    TruncatedPoisson() {
      super(
          "truncated-poisson",
          NONE.with("max", 1),
          NONE.with("max", 6),
          NONE.with("max", 100),
          NONE.with("max", 5000),
          NONE.with("max", 3).with("weights", List.of(5, 2, 2, 0.1)));
    }
  }

  @Nested
  class SublinearPoisson extends BuiltIn {
    SublinearPoisson() {
      super(
          "sublinear-poisson",
          NONE.with("knee", 0).with("cap", 1),
          NONE.with("knee", 2).with("cap", 8),
          NONE.with("knee", 20.5).with("cap", 130),
          NONE.with("knee", 900).with("cap", 3000));
    }
  }
}
