package org.bdmrf.inference.factors;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.inference.factors.ComponentSearch.Component;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.settings.FactorPolicy;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.DataStep;
import org.bdmrf.model.Dataset;
import org.bdmrf.numerics.OrthonormalBasis;
import org.bdmrf.numerics.Vectors;

/** The hidden factors of a dataset's blocks, and their values as covariates. */
public final class HiddenFactors {
  /** In a smaller block, such as a questionnaire, the common factor is the object of study. */
  private static final int MIN_ADJUSTED_BLOCK_SIZE = 50;

  /** A factor needs this many variables and rows to be told from a few edges. */
  private static final int VARIABLES_PER_FACTOR = 5;

  private static final int ROWS_PER_FACTOR = 10;

  /** A parent may be a hub of the block if the components explain this much of its variance. */
  private static final double MIN_PARENT_COMMUNALITY = 0.5;

  private record LatentBlock(String child, ComputedColumns draws, FactorScores step) {
    Dataset addTo(Dataset data) {
      List<DataStep> steps = new ArrayList<>(data.steps());
      steps.add(step);
      return draws
          .addAsCovariates(
              data,
              child + " factors",
              block -> block.name().equals(child) || block.parents().contains(child))
          .withSteps(steps);
    }
  }

  private final FactorPolicy policy;
  private final long seed;
  private final List<LatentBlock> latentBlocks = new ArrayList<>();

  /** By block. A factor that is only reported is sought on request, which resamples never make. */
  private final List<Supplier<List<HiddenFactor>>> factors = new ArrayList<>();

  private HiddenFactors(FactorPolicy policy, long seed) {
    this.policy = policy;
    this.seed = seed;
  }

  /** Searches each block given its covariates and its parents' factors. Cells may be missing. */
  public static HiddenFactors find(Dataset data, FactorPolicy policy, long seed) {
    HiddenFactors found = new HiddenFactors(policy, seed);
    List<Block> blocks =
        data.graph().blocks().stream().filter(b -> !b.covariates() && !b.given()).toList();
    for (Block block : policy.count() == 0 ? List.<Block>of() : blocks) {
      Dataset given = found.addTo(data);
      String prefix = blocks.size() == 1 ? "" : block.name() + "_";
      if (found.isAdjusted(block)) {
        List<HiddenFactor> own = found.search(given, block, prefix);
        found.factors.add(() -> own);
      } else {
        found.factors.add(() -> found.search(given, block, prefix));
      }
    }
    return found;
  }

  public List<HiddenFactor> factors() {
    return factors.stream().flatMap(block -> block.get().stream()).toList();
  }

  /** The same rows, with a latent block before each block that is adjusted, and its step. */
  public Dataset addTo(Dataset data) {
    for (LatentBlock block : latentBlocks) {
      data = block.addTo(data);
    }
    return data;
  }

  private boolean isAdjusted(Block block) {
    return !policy.automatic() || block.variables().size() >= MIN_ADJUSTED_BLOCK_SIZE;
  }

  private List<HiddenFactor> search(Dataset data, Block block, String prefix) {
    BlockGraph graph = data.graph();
    int size = block.variables().size();
    if (size < (policy.automatic() ? VARIABLES_PER_FACTOR : 1)) {
      return List.of();
    }
    int first = graph.indexOf(block.variables().getFirst().name());
    OrthonormalBasis covariates = Indicator.spanCovariates(data, first);
    List<Indicator> members =
        Indicator.listOf(data, IntStream.range(first, first + size), covariates);
    boolean adjusted = isAdjusted(block);
    double sampleSize = data.weights().sampleSize();
    List<Component> components = findComponents(members, adjusted, sampleSize);
    if (components.isEmpty()) {
      return List.of();
    }
    IntStream parents =
        IntStream.range(0, first).filter(v -> graph.isParent(v, first) && !graph.isCovariate(v));
    List<Indicator> indicators =
        Stream.concat(
                members.stream(),
                Indicator.listOf(data, parents, covariates).stream()
                    .filter(
                        parent -> computeCommunality(parent, components) > MIN_PARENT_COMMUNALITY))
            .toList();
    FactorModel model =
        FactorAnalysis.fit(indicators, components, Indicator.computeRootWeights(data));
    HubRotation rotation = HubRotation.of(model, policy.automatic(), sampleSize);
    List<String> names = new ArrayList<>();
    List<HiddenFactor> found = new ArrayList<>();
    for (double[] axis : rotation.axes()) {
      names.add(ComputedColumns.createUniqueName(prefix + "factor_" + (names.size() + 1), graph));
      Map<String, Double> loadings = new LinkedHashMap<>();
      for (int j = 0; j < members.size(); j++) {
        loadings.put(members.get(j).name(), Vectors.dot(axis, model.loadings()[j]));
      }
      found.add(new HiddenFactor(names.getLast(), block.name(), adjusted, loadings, List.of()));
    }
    if (adjusted && !names.isEmpty()) {
      FactorScores step =
          new FactorScores(
              names,
              indicators.stream().map(Indicator::name).toList(),
              indicators.stream().mapToDouble(Indicator::mean).toArray(),
              indicators.stream().mapToDouble(Indicator::scale).toArray(),
              model.loadings(),
              model.uniqueVariances(),
              rotation.combinations());
      // A hub's edges are a dimension of the factor model, and would be counted twice.
      boolean hasHubs = names.size() < components.size();
      GraphCorrection correction =
          hasHubs
              ? GraphCorrection.none(model)
              : GraphCorrection.estimate(model, indicators, sampleSize);
      latentBlocks.add(
          new LatentBlock(block.name(), draw(step, correction, data, block.name()), step));
    }
    return List.copyOf(found);
  }

  private List<Component> findComponents(
      List<Indicator> members, boolean adjusted, double sampleSize) {
    ComponentSearch search = new ComponentSearch(members, sampleSize);
    if (!policy.automatic()) {
      int identified = (int) (Math.min(members.size(), sampleSize) - 1) / 2;
      return search.findLeading(Math.min(policy.count(), identified));
    }
    int supported =
        Math.min(members.size() / VARIABLES_PER_FACTOR, (int) (sampleSize / ROWS_PER_FACTOR));
    return search.findFactors(Math.min(adjusted ? policy.count() : 1, supported));
  }

  private static double computeCommunality(Indicator indicator, List<Component> components) {
    return components.stream()
        .mapToDouble(each -> Math.pow(Vectors.dot(each.scores(), indicator.residuals()), 2))
        .sum();
  }

  private ComputedColumns draw(
      FactorScores step, GraphCorrection correction, Dataset data, String blockName) {
    double[][] draws =
        new FactorPosteriors(step, data.graph(), data.values())
            .draw(correction, RowStreams.create(data, seed, blockName));
    Map<String, double[]> columns = new LinkedHashMap<>();
    for (int k = 0; k < draws.length; k++) {
      columns.put(step.factors().get(k), draws[k]);
    }
    return ComputedColumns.of(columns);
  }
}
