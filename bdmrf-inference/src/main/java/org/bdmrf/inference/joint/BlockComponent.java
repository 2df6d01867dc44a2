package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.family.ReweightableFamily;
import org.bdmrf.function.Range;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;

/**
 * Linked variables of one block, extracted with their parents as a separate model, so that a sweep
 * does not visit the other variables. The parents come first.
 */
final class BlockComponent {
  /**
   * Operations for drawing a Gaussian or a binary variable, and what any other family adds to that.
   */
  private static final double FAST_DRAW_COST = 20;

  private static final double SLOW_DRAW_COST = 50;

  private final Factorization model;
  private final int[] sources;
  private final BlockGraph graph;
  private final int parentCount;
  private final int[] adjustable;
  private final boolean hasTilts;
  private final Dataset data;

  private BlockComponent(Factorization whole, int[] linked, List<List<Term>> terms, Dataset data) {
    this.data = data;
    BitSet parents = ConnectedComponents.findInputs(whole, linked);
    parentCount = parents.cardinality();
    sources = IntStream.concat(parents.stream(), Arrays.stream(linked)).toArray();
    adjustable =
        Arrays.stream(ownVariables()).filter(v -> isAdjustable(whole, sources[v])).toArray();
    hasTilts = Arrays.stream(linked).anyMatch(variable -> isTilted(whole, variable));
    List<Variable> variables = Arrays.stream(sources).mapToObj(whole.graph()::variable).toList();
    List<Block> blocks = new ArrayList<>();
    if (parentCount > 0) {
      blocks.add(new Block("parents", List.of(), variables.subList(0, parentCount)));
    }
    List<String> earlier = blocks.stream().map(Block::name).toList();
    blocks.add(new Block("component", earlier, variables.subList(parentCount, sources.length)));
    graph = new BlockGraph(blocks);
    model = new Factorization(extractModel(whole.model(), terms));
  }

  /** The component's part of a model, whose terms are given by {@link #groupTermsByVariable}. */
  Model extractModel(Model whole, List<List<Term>> terms) {
    return new Model(
        graph,
        Arrays.stream(sources).mapToObj(whole.intercepts()::get).toList(),
        Arrays.stream(sources, parentCount, sources.length)
            .mapToObj(terms::get)
            .flatMap(List::stream)
            .toList(),
        Map.of());
  }

  /**
   * The components whose means can be wrong, which excludes isolated variables and plain Gaussians.
   */
  static List<BlockComponent> findAll(Factorization whole, Dataset data) {
    BitSet mixed = new BitSet();
    for (int variable = 0; variable < whole.size(); variable++) {
      if (isAdjustable(whole, variable)) {
        mixed.set(whole.graph().blockOf(variable));
      }
    }
    BitSet chosen = new BitSet();
    for (int variable = 0; variable < whole.size(); variable++) {
      chosen.set(variable, mixed.get(whole.graph().blockOf(variable)));
    }
    List<List<Term>> terms = groupTermsByVariable(whole.model());
    List<BlockComponent> components = new ArrayList<>();
    for (int[] linked : ConnectedComponents.of(whole, chosen)) {
      if (linked.length > 1 && Arrays.stream(linked).anyMatch(v -> isAdjustable(whole, v))) {

        components.add(new BlockComponent(whole, linked, terms, data));
      }
    }
    return components;
  }

  /** The model before calibration. */
  Model model() {
    return model.model();
  }

  /** The same, whose numbering of the features holds for the whole calibration. */
  Factorization factorization() {
    return model;
  }

  /** Whether a term holds a function of an own variable, as a curve within the block does. */
  boolean hasTilts() {
    return hasTilts;
  }

  int parentCount() {
    return parentCount;
  }

  /** The variables that are not parents. */
  int[] ownVariables() {
    return IntStream.range(parentCount, sources.length).toArray();
  }

  /**
   * The own variables whose intercepts may shift. The plain Gaussians' means follow from theirs.
   */
  int[] adjustable() {
    return adjustable;
  }

  /** Whether a variable's base measure may change. */
  boolean isReweightable(int variable) {
    return graph.variable(variable).family() instanceof ReweightableFamily family
        && family.isReweightable();
  }

  /** Whether a variable is a number with a bounded statistic, such as a truncated count. */
  boolean isBoundedNumber(int variable) {
    Family family = graph.variable(variable).family();
    return family.levels().isEmpty() && Range.of(family).isBounded();
  }

  /** Whether a variable's eta must stay inside a limit. */
  boolean hasLimit(int variable) {
    return DomainConstraint.hasLimit(graph.variable(variable).family());
  }

  /** A variable's index in the whole model. */
  int getSourceIndex(int variable) {
    return sources[variable];
  }

  ComponentData extractData() {
    List<double[]> columns = Arrays.stream(sources).mapToObj(data.values()::get).toList();
    return new ComponentData(graph, columns, data.weights(), parentCount);
  }

  /** About how many operations a sweep of one chain takes. */
  double estimateSweepCost() {
    long slow =
        Arrays.stream(adjustable)
            .filter(variable -> graph.variable(variable).family().levels().size() != 2)
            .count();
    return FAST_DRAW_COST * ownVariables().length
        + SLOW_DRAW_COST * slow
        + 2.0 * model().terms().size();
  }

  private static boolean isAdjustable(Factorization whole, int variable) {
    return !(whole.family(variable) instanceof QuadraticFamily) || isTilted(whole, variable);
  }

  /** Testing for functions first avoids building the conditionals of most Gaussians. */
  private static boolean isTilted(Factorization whole, int variable) {
    return whole.functionsOf(variable).length > 0 && whole.node(variable).isTilted();
  }

  /** Groups the nonzero terms by their last member, which is in the term's own block. */
  static List<List<Term>> groupTermsByVariable(Model model) {
    List<List<Term>> terms = new ArrayList<>();
    model.graph().variables().forEach(variable -> terms.add(new ArrayList<>()));
    for (Term term : model.terms()) {
      int last = 0;
      for (Member member : term.members()) {
        last = Math.max(last, model.graph().indexOf(member.variable()));
      }
      if (term.weight() != 0) {
        terms.get(last).add(term);
      }
    }
    return terms;
  }
}
