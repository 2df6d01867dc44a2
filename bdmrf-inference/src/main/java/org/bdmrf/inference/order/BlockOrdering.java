package org.bdmrf.inference.order;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.family.CensoredFamily;
import org.bdmrf.inference.factors.DepthAdjustment;
import org.bdmrf.inference.factors.HiddenFactors;
import org.bdmrf.inference.imputation.ImputedDataset;
import org.bdmrf.inference.order.OrderSearch.Arrangement;
import org.bdmrf.inference.outliers.OutlierWeighting;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;
import org.bdmrf.task.Engine;

/**
 * Ranks the orders of a dataset's blocks, whose given order is ignored. Covariates stay before all
 * blocks, and a censored outcome after them.
 */
public final class BlockOrdering {
  /** Each further block doubles the number of parent sets. */
  public static final int MAX_BLOCK_COUNT = 12;

  /** The covariance is dense, and its determinant costs the cube of this. */
  public static final int MAX_COLUMN_COUNT = 3000;

  private static final int MAX_LISTED_ORDERS = 120;

  /** Scores are rounded to this fraction, so that equivalent orders tie. */
  private static final double SCORE_RESOLUTION = 100;

  private final Dataset data;

  /** The blocks to be ordered, by name. */
  private final List<Block> blocks;

  private final List<String> names;

  /** For each block, the mask of those that are known to precede it. */
  private final int[] predecessors;

  /** Checks the blocks and the prior knowledge. */
  public BlockOrdering(Dataset data, List<Precedence> precedences) {
    this.data = data;
    blocks =
        data.graph().blocks().stream()
            .filter(block -> !block.covariates() && !isOutcome(block))
            .sorted(Comparator.comparing(Block::name))
            .toList();
    names = blocks.stream().map(Block::name).toList();
    if (blocks.size() < 2 || blocks.size() > MAX_BLOCK_COUNT) {
      throw new InputException(
          "An order needs from 2 to %d blocks, but the table has %d. Name each with %s.",
          MAX_BLOCK_COUNT, blocks.size(), Setting.BLOCK);
    }
    int columnCount =
        blocks.stream()
            .flatMap(block -> block.variables().stream())
            .mapToInt(variable -> variable.family().dimension())
            .sum();
    if (columnCount > MAX_COLUMN_COUNT) {
      throw new InputException(
          "An order takes at most %,d variables, counting each level of a categorical one, but the blocks have %,d. Keep fewer.",
          MAX_COLUMN_COUNT, columnCount);
    }
    if (blocks.stream()
            .mapToLong(block -> block.parents().stream().filter(names::contains).count())
            .sum()
        < blocks.size() * (blocks.size() - 1L) / 2) {
      throw new InputException(
          "%s does not apply where the order is learned. State what is known with %s.",
          Setting.PARENTS, Setting.BEFORE);
    }
    predecessors = new int[blocks.size()];
    precedences.forEach(this::addPrecedence);
  }

  /** Uses the settings' seed and their policies for outliers and hidden factors. */
  public OrderRanking rank(FitSettings settings, Engine engine) {
    BlockScorer scorer = createScorer(settings, engine);
    OrderSearch search = new OrderSearch(scorer, engine);
    List<Arrangement> candidates =
        new ArrayList<>(search.findBest(predecessors, MAX_LISTED_ORDERS));
    if (Arrays.stream(predecessors).allMatch(mask -> mask == 0)) {
      candidates.add(search.arrange(List.of((1 << blocks.size()) - 1)));
    }
    List<Arrangement> ranked = search.shareBestEdges(candidates);
    double bestScore = ranked.getFirst().computeScore();
    // The single undirected block wins a tie.
    List<RankedOrder> orders =
        ranked.stream()
            .map(candidate -> toRankedOrder(candidate, bestScore))
            .sorted(
                Comparator.comparingDouble(RankedOrder::scoreDifference)
                    .thenComparing(RankedOrder::directed))
            .toList();
    return new OrderRanking(
        orders, new DirectionTester(scorer, search, predecessors, ranked).testPairs(names));
  }

  /** The dataset with its blocks in an order, or merged into one. */
  public Dataset arrange(RankedOrder order) {
    List<Block> arranged =
        order.directed()
            ? order.blocks().stream().map(name -> blocks.get(names.indexOf(name))).toList()
            : List.of(mergeBlocks());
    return arrange(
        Stream.concat(
                arranged.stream(), data.graph().blocks().stream().filter(BlockOrdering::isOutcome))
            .toList());
  }

  /** Puts the covariates first, and gives each block all earlier ones as parents. */
  private Dataset arrange(List<Block> sequence) {
    List<Block> arranged =
        new ArrayList<>(data.graph().blocks().stream().filter(Block::covariates).toList());
    for (Block block : sequence) {
      arranged.add(block.withParents(arranged.stream().map(Block::name).toList()));
    }
    return data.withGraph(new BlockGraph(arranged));
  }

  private Block mergeBlocks() {
    return new Block(
        data.graph().createUniqueBlockName("all"),
        List.of(),
        blocks.stream()
            .flatMap(block -> block.variables().stream())
            .sorted(Comparator.comparing(Variable::name))
            .toList());
  }

  /** Adjusts the data as one block, so that no order is favored. */
  private BlockScorer createScorer(FitSettings settings, Engine engine) {
    Dataset merged = DepthAdjustment.of(arrange(List.of(mergeBlocks())), settings).data();
    Dataset weighted = OutlierWeighting.of(merged, settings.outliers()).data();
    Dataset adjusted =
        HiddenFactors.find(weighted, settings.factors(), settings.seed()).addTo(weighted);
    StatisticSample sample =
        new StatisticSample(ImputedDataset.of(adjusted, engine, settings.seed()));
    BlockGraph graph = data.graph();
    int[] blockOfVariable =
        sample.getNames().stream()
            .mapToInt(name ->
                names.indexOf(graph.blocks().get(graph.blockOf(graph.indexOf(name))).name()))
            .toArray();
    return new BlockScorer(sample, blockOfVariable, blocks.size());
  }

  private RankedOrder toRankedOrder(Arrangement candidate, double bestScore) {
    boolean directed = candidate.isDirected();
    return new RankedOrder(
        directed
            ? candidate.masks().stream()
                .map(mask -> names.get(Integer.numberOfTrailingZeros(mask)))
                .toList()
            : names,
        directed,
        candidate.listEdges().size(),
        Math.rint((candidate.computeScore() - bestScore) * SCORE_RESOLUTION) / SCORE_RESOLUTION);
  }

  /** Keeps the predecessors transitively closed. */
  private void addPrecedence(Precedence precedence) {
    int earlier = requireBlockIndex(precedence.earlier());
    int later = requireBlockIndex(precedence.later());
    int added = predecessors[earlier] | 1 << earlier;
    if ((added >> later & 1) == 1) {
      throw new InputException(
          "%s puts '%s' before '%s', which forms a cycle. Remove one of its pairs.",
          Setting.BEFORE, precedence.earlier(), precedence.later());
    }
    for (int block = 0; block < predecessors.length; block++) {
      if (block == later || (predecessors[block] >> later & 1) == 1) {
        predecessors[block] |= added;
      }
    }
  }

  private int requireBlockIndex(String name) {
    if (!names.contains(name)) {
      throw new InputException(
          "%s names '%s', which is not among the blocks to be ordered: %s.",
          Setting.BEFORE, name, String.join(", ", names));
    }
    return names.indexOf(name);
  }

  private static boolean isOutcome(Block block) {
    return block.variables().stream()
        .anyMatch(variable -> variable.family() instanceof CensoredFamily);
  }
}
