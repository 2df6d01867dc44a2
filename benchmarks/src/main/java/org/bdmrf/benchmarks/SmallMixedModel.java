package org.bdmrf.benchmarks;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.ModelBuilder;
import org.bdmrf.model.Term;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;

/** Eight variables of four families in two blocks, under a ninth that puts rows in two groups. */
record SmallMixedModel(Plugins plugins, Model model) {
  static final String GROUP = "group";

  /** A many-level edge's weight is the size of its coefficients, which sum to zero. */
  private static final double LEVEL_EFFECT = 0.45;

  /**
   * A model with a chain of clear edges, or with none.
   *
   * @param fraction the second group's share of the rows
   * @param shift how much the second group raises two variables' intercepts
   * @param change how much it raises the weight between g1 and g2
   */
  static SmallMixedModel of(boolean linked, double fraction, double shift, double change) {
    Plugins plugins = Plugins.load();
    Family gaussian = plugins.family("gaussian").create(FamilyOptions.NONE);
    Family binary = plugins.family("bernoulli").create(FamilyOptions.NONE);
    Family count = plugins.family("truncated-poisson").create(FamilyOptions.NONE.with("max", 6));
    Family levels = plugins.family("categorical").create(FamilyOptions.NONE.with("levels", 3));
    ModelBuilder model =
        Model.builder()
            .block("groups")
            .variable(GROUP, binary, Math.log(fraction / (1 - fraction)))
            .block("first", "groups")
            .variable("g1", gaussian)
            .variable("g2", gaussian)
            .variable("g3", gaussian)
            .variable("b1", binary, -0.7)
            .variable("b2", binary, -0.5)
            .variable("k", levels)
            .block("second", "groups", "first")
            .variable("g4", gaussian)
            .variable("c", count, 0.5)
            .term(shift, GROUP, "g2")
            .term(shift, GROUP, "g4")
            .term(change, GROUP, "g1", "g2");
    if (linked) {
      model
          .term(0.35, "g1", "g2")
          .term(-0.3, "g2", "g3")
          .term(0.6, "g1", "b1")
          .term(1.2, "b1", "b2")
          .term(LEVEL_EFFECT, new Member("g3"), new Member("k", 0))
          .term(-LEVEL_EFFECT, new Member("g3"), new Member("k", 2))
          .term(0.3, "g3", "g4")
          .term(0.5, "b2", "c");
    }
    return new SmallMixedModel(plugins, model.build());
  }

  Table draw(int rows, long seed) {
    return new Simulator(model, SimulationSettings.DEFAULT.withSeed(seed))
        .draw(rows, Engine.sequential());
  }

  Dataset describe(Table table) {
    return new TableSpec()
        .block("first", "g1,g2,g3,b1,b2,k")
        .block("second", "g4,c")
        .family("g?", "gaussian")
        .family("k", "categorical")
        .family("c", "truncated-poisson:max=6")
        .describe(table, plugins, Engine.sequential())
        .dataset();
  }

  /** The true weight of each edge among the eight. */
  Map<Set<String>, Double> weights() {
    Map<Set<String>, Double> weights = new LinkedHashMap<>();
    for (Term term : model.terms()) {
      Set<String> ends = term.members().stream().map(Member::variable).collect(Collectors.toSet());
      if (!ends.contains(GROUP)) {
        weights.merge(ends, term.weight(), Math::hypot);
      }
    }
    return weights;
  }
}
