package org.bdmrf.inference.learning;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;

/**
 * Makes each latent block a child of the parents of the block that it loads on, so that a parent's
 * broad effect is one edge to a factor. Those edges are selected apart from the rest.
 */
final class LatentBlocks {
  private LatentBlocks() {}

  static Fit complete(Fit fit, AdjustedData adjusted, Learner learner, long seed) {
    List<HiddenFactor> factors = adjusted.factors().factors();
    Dataset data = adjusted.factors().addTo(adjusted.weighting().data());
    FitSettings plain =
        FitSettings.DEFAULT.withSeed(seed).withoutAdjustments().withPairs(PairSettings.EDGES_ONLY);
    Model model = fit.model();
    List<HiddenFactor> linked = new ArrayList<>();
    for (Block child : data.graph().blocks()) {
      List<HiddenFactor> own =
          factors.stream().filter(f -> f.block().equals(child.name())).toList();
      List<Block> parents =
          data.graph().blocks().stream().filter(b -> child.parents().contains(b.name())).toList();
      if (own.stream().noneMatch(HiddenFactor::adjusted)
          || parents.stream().allMatch(Block::covariates)) {
        linked.addAll(own);
        continue;
      }
      Block latent = findBlock(data.graph(), own.getFirst().name());
      NetworkEstimate estimate =
          learner.estimate(data.withGraph(createGraph(latent, parents)), plain);
      own.forEach(factor -> linked.add(factor.withEdges(estimate.edges())));
      model = replaceBlock(model, estimate.conditionals(), own.getFirst().name());
    }
    return fit.withModel(model).withFactors(linked);
  }

  /** A graph in which only the factors are regressed, on the other parents of their block. */
  private static BlockGraph createGraph(Block latent, List<Block> parents) {
    List<Block> blocks = new ArrayList<>();
    for (Block parent : parents) {
      if (!parent.name().equals(latent.name())) {
        blocks.add(
            new Block(
                parent.name(),
                List.of(),
                parent.variables(),
                parent.covariates(),
                !parent.covariates()));
      }
    }
    blocks.add(
        new Block(latent.name(), blocks.stream().map(Block::name).toList(), latent.variables()));
    return new BlockGraph(blocks);
  }

  /** Takes the parents, families, intercepts and terms of one variable's block from the source. */
  private static Model replaceBlock(Model whole, Model source, String member) {
    Block latent = findBlock(source.graph(), member);
    BlockGraph graph =
        new BlockGraph(
            whole.graph().blocks().stream()
                .map(block ->
                    block.name().equals(latent.name())
                        ? block.withParents(latent.parents()).withVariables(latent.variables())
                        : block)
                .toList());
    List<double[]> intercepts = new ArrayList<>();
    for (Variable variable : graph.variables()) {
      Model owner = latent.variables().contains(variable) ? source : whole;
      intercepts.add(owner.intercepts().get(owner.graph().indexOf(variable.name())));
    }
    int index = graph.blockOf(graph.indexOf(member));
    List<Term> terms = new ArrayList<>(whole.terms());
    terms.removeIf(term -> term.block(graph) == index);
    source.terms().stream().filter(term -> term.block(graph) == index).forEach(terms::add);
    return new Model(
        graph, intercepts, terms, whole.provenance(), whole.steps(), whole.posteriorEdges());
  }

  private static Block findBlock(BlockGraph graph, String member) {
    return graph.blocks().get(graph.blockOf(graph.indexOf(member)));
  }
}
