package org.bdmrf.inference.learning;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.LagIndex;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;

/**
 * Learns the distribution of the given blocks apart from the rest. Their own edges thus neither
 * affect the selection nor show in the graph, yet simulated rows vary together as the data do.
 */
final class GivenBlocks {
  private GivenBlocks() {}

  static Model complete(Model model, Dataset data, Learner learner, long seed) {
    List<Block> blocks = data.graph().blocks();
    if (blocks.stream().noneMatch(Block::given)) {
      return model;
    }
    BlockGraph inputs =
        clearGivenFlags(blocks.stream().filter(b -> b.given() || b.covariates()).toList());
    Dataset rows = data.withGraph(inputs).withClusters(data.clusters().withLagIndex(LagIndex.NONE));
    Model own =
        learner
            .fit(
                rows,
                FitSettings.DEFAULT
                    .withSeed(seed)
                    .withoutAdjustments()
                    .withPairs(PairSettings.EDGES_ONLY))
            .model();
    return join(own, model);
  }

  /** Takes the variables of {@code inputs} and the terms among them from that model. */
  private static Model join(Model inputs, Model whole) {
    List<Variable> variables = new ArrayList<>();
    List<double[]> intercepts = new ArrayList<>();
    for (Variable variable : whole.graph().variables()) {
      Model source = inputs.graph().contains(variable.name()) ? inputs : whole;
      int index = source.graph().indexOf(variable.name());
      variables.add(source.graph().variable(index));
      intercepts.add(source.intercepts().get(index));
    }
    List<Term> terms = new ArrayList<>(inputs.terms());
    for (Term term : whole.terms()) {
      if (!term.members().stream().map(Member::variable).allMatch(inputs.graph()::contains)) {
        terms.add(term);
      }
    }
    BlockGraph graph = clearGivenFlags(whole.graph().blocks()).withVariables(variables);
    return new Model(graph, intercepts, terms, whole.provenance(), whole.steps());
  }

  private static BlockGraph clearGivenFlags(List<Block> blocks) {
    return new BlockGraph(
        blocks.stream()
            .map(b -> new Block(b.name(), b.parents(), b.variables(), b.covariates()))
            .toList());
  }
}
