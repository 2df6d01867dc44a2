package org.bdmrf.inference.learning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.autoregression.MultilevelVar;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.result.PersonDifferences;
import org.bdmrf.inference.result.TotalEffect;
import org.bdmrf.inference.selection.QValues;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;

/** Regresses the descendants of each treatment block on that block, and not on one another. */
final class TotalEffects {
  /** A parent block of at most this many variables counts as a treatment. */
  private static final int MAX_TREATMENT_COUNT = 3;

  /** Outcomes are fitted in batches, since every pair in a batch is listed as forbidden. */
  private static final int BATCH_SIZE = 50;

  /** The usual rule for a regression: with fewer rows for each parent, the parents are selected. */
  private static final int MIN_ROWS_PER_PARENT = 10;

  private final Learner learner;
  private final FitSettings settings;

  TotalEffects(Learner learner, long seed) {
    this.learner = learner;
    settings =
        FitSettings.DEFAULT
            .withSeed(seed)
            .withoutAdjustments()
            .withPairs(PairSettings.DEFAULT.withShrinkage(false));
  }

  Fit addToFit(Fit fit, Dataset data) {
    return fit.withTotalEffects(
        estimate(data, fit.estimate().pairs().rows(), TotalEffect.Scope.ROWS));
  }

  /** Adds the differences between people, and the total effects within and between people. */
  Fit addToLaggedFit(Fit fit, MultilevelVar autoregression) {
    PersonDifferences people = autoregression.estimatePersonDifferences();
    List<TotalEffect> effects =
        estimate(
            autoregression.getInnovationData(),
            fit.estimate().pairs().rows(),
            TotalEffect.Scope.WITHIN_PEOPLE);
    autoregression
        .findPersonLevelData()
        .ifPresent(means ->
            effects.addAll(
                estimate(means, people.betweenPairs(), TotalEffect.Scope.BETWEEN_PEOPLE)));
    return fit.withPersonDifferences(people).withTotalEffects(effects);
  }

  /**
   * By treatment block, and then by ascending p-value.
   *
   * @param direct the evidence for the pairs in the dataset's graph
   */
  private List<TotalEffect> estimate(
      Dataset data, List<PairEvidence> direct, TotalEffect.Scope scope) {
    List<TotalEffect> effects = new ArrayList<>();
    for (Block block : data.graph().blocks()) {
      if (!block.covariates()
          && !block.given()
          && block.variables().size() <= MAX_TREATMENT_COUNT) {
        Map<List<String>, PairEvidence> byEnds = new HashMap<>();
        direct.stream()
            .filter(pair -> contains(block, pair.from()))
            .forEach(pair -> byEnds.put(List.of(pair.from(), pair.to()), pair));
        for (PairEvidence total : testBlock(data, block)) {
          effects.add(new TotalEffect(scope, byEnds.get(List.of(total.from(), total.to())), total));
        }
      }
    }
    return effects;
  }

  private List<PairEvidence> testBlock(Dataset data, Block treatment) {
    List<PairEvidence> pairs =
        listDescendants(data.graph(), treatment).stream()
            .gather(Gatherers.windowFixed(BATCH_SIZE))
            .flatMap(outcomes ->
                treatment.variables().stream()
                    .flatMap(tested -> testBatch(data, treatment, tested, outcomes).stream()))
            .sorted(Comparator.comparingDouble(PairEvidence::pValue))
            .toList();
    double[] qValues =
        QValues.of(pairs.stream().mapToDouble(PairEvidence::pValue).toArray(), pairs.size());
    return IntStream.range(0, qValues.length)
        .mapToObj(i -> withQValue(pairs.get(i), qValues[i]))
        .toList();
  }

  /** A test conditions on neighbors only, so the edges from the adjustment set are required. */
  private List<PairEvidence> testBatch(
      Dataset data, Block treatment, Variable tested, List<Variable> outcomes) {
    List<Block> blocks = new ArrayList<>();
    for (Block block : data.graph().blocks()) {
      if (block.covariates()) {
        blocks.add(block);
      } else if (block.name().equals(treatment.name())
          || treatment.parents().contains(block.name())) {
        blocks.add(new Block(block.name(), List.of(), block.variables(), false, true));
      }
    }
    List<String> parents = blocks.stream().map(Block::name).toList();
    blocks.add(new Block(data.graph().createUniqueBlockName("outcomes"), parents, outcomes));
    Set<EdgeConstraints.Pair> forbidden = new HashSet<>();
    outcomes.forEach(
        a -> outcomes.forEach(b -> forbidden.add(new EdgeConstraints.Pair(a.name(), b.name()))));
    BlockGraph graph = new BlockGraph(blocks);
    Candidates candidates = new Candidates(graph, EdgeConstraints.NONE, true);
    Set<EdgeConstraints.Pair> required = new LinkedHashSet<>();
    for (Variable adjusted : listAdjustmentSet(data, treatment, tested)) {
      for (Variable outcome : outcomes) {
        if (candidates.signs(graph.indexOf(outcome.name()), graph.indexOf(adjusted.name()))
            != Signs.NEITHER) {
          required.add(new EdgeConstraints.Pair(adjusted.name(), outcome.name()));
        }
      }
    }
    FitSettings constrained = settings.withConstraints(new EdgeConstraints(required, forbidden));
    return learner.estimate(data.withGraph(graph), constrained).pairs().rows().stream()
        .filter(pair -> pair.from().equals(tested.name()))
        .toList();
  }

  /** The treatment block without {@code tested}, and the block's parents if the rows suffice. */
  private static List<Variable> listAdjustmentSet(Dataset data, Block treatment, Variable tested) {
    List<Variable> parents =
        data.graph().blocks().stream()
            .filter(block -> !block.covariates() && treatment.parents().contains(block.name()))
            .flatMap(block -> block.variables().stream())
            .toList();
    List<Variable> adjusted = new ArrayList<>(treatment.variables());
    adjusted.removeIf(variable -> variable.name().equals(tested.name()));
    if (data.weights().sampleSize() >= MIN_ROWS_PER_PARENT * parents.size()) {
      adjusted.addAll(parents);
    }
    return adjusted;
  }

  private static List<Variable> listDescendants(BlockGraph graph, Block ancestor) {
    Set<String> reached = new HashSet<>(Set.of(ancestor.name()));
    List<Variable> variables = new ArrayList<>();
    for (Block block : graph.blocks()) {
      if (block.parents().stream().anyMatch(reached::contains)) {
        reached.add(block.name());
        variables.addAll(block.variables());
      }
    }
    variables.sort(Comparator.comparing(Variable::name));
    return variables;
  }

  private static boolean contains(Block block, String name) {
    return block.variables().stream().anyMatch(variable -> variable.name().equals(name));
  }

  private static PairEvidence withQValue(PairEvidence pair, double qValue) {
    return new PairEvidence(
        pair.from(),
        pair.to(),
        pair.strength(),
        pair.unshrunkStrength(),
        pair.standardError(),
        pair.pValue(),
        qValue,
        pair.verdict());
  }
}
