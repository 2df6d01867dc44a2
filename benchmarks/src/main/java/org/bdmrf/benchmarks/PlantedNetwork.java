package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.random.RandomGenerator;
import org.bdmrf.data.Table;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.family.Moments;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Seeds;

/**
 * A random pairwise model, and so a table with a known graph. Each block holds one family; each
 * variable after the first block has one parent. Weights are about partial correlations.
 *
 * @param edges the linked pairs of names
 */
record PlantedNetwork(Model model, Set<Set<String>> edges) {
  enum Shape {
    /** Three edges for each variable, on average. */
    RANDOM,
    LATTICE,
    /** A tree grown by preferential attachment. */
    HUBS,
    /** No edge at all. */
    EMPTY
  }

  /** A family, with the eta around which its variables stay. */
  enum Kind {
    BINARY("bernoulli", FamilyOptions.NONE, 0),
    RARE("bernoulli", FamilyOptions.NONE, -3),
    ISING("ising", FamilyOptions.NONE, 0),
    GAUSSIAN("gaussian", FamilyOptions.NONE, 0),
    POISSON("poisson", FamilyOptions.NONE, Math.log(2)),
    TRUNCATED("truncated-poisson", FamilyOptions.NONE.with("max", 10), Math.log(2)),
    SUBLINEAR("sublinear-poisson", FamilyOptions.NONE.with("knee", 3).with("cap", 7), Math.log(2)),
    CATEGORICAL("categorical", FamilyOptions.NONE.with("levels", 3), 0),
    EXPONENTIAL("exponential", FamilyOptions.NONE, -1),
    GAMMA("gamma", FamilyOptions.NONE.with("shape", 2), -1),
    NEGATIVE_BINOMIAL("negative-binomial", FamilyOptions.NONE.with("size", 3), -1);

    private final String family;

    @SuppressWarnings("ImmutableEnumChecker") // Options are immutable.
    private final FamilyOptions options;

    private final double eta;

    Kind(String family, FamilyOptions options, double eta) {
      this.family = family;
      this.options = options;
      this.eta = eta;
    }
  }

  /** Blocks of equal size, with weights from the given strength to twice that. */
  static PlantedNetwork of(
      List<Kind> kinds, int blockSize, Shape shape, double strength, long seed) {
    Plugins plugins = Plugins.load();
    RandomGenerator random = Seeds.stream(seed);
    List<Block> blocks = new ArrayList<>();
    List<double[]> intercepts = new ArrayList<>();
    List<int[]> pairs = new ArrayList<>();
    for (Kind kind : kinds) {
      Family family = plugins.family(kind.family).create(kind.options);
      String block = "b" + blocks.size();
      int first = intercepts.size();
      List<Variable> variables = new ArrayList<>();
      for (int i = 0; i < blockSize; i++) {
        variables.add(new Variable(block + "_" + i, family));
        intercepts.add(Arrays.copyOf(new double[] {kind.eta}, family.dimension()));
        if (first > 0 && shape != Shape.EMPTY) {
          pairs.add(new int[] {random.nextInt(first), first + i});
        }
      }
      pairs.addAll(pairs(shape, first, blockSize, random));
      blocks.add(new Block(block, blocks.stream().map(Block::name).toList(), variables));
    }
    return assignWeights(new BlockGraph(blocks), intercepts, pairs, strength, random);
  }

  Table draw(int rows, long seed) {
    return new Simulator(model, SimulationSettings.DEFAULT.withSeed(seed))
        .draw(rows, new LocalEngine());
  }

  /** The model's blocks and, unless they are to be inferred, the names of its families. */
  TableSpec specification(boolean inferFamilies) {
    TableSpec spec = new TableSpec();
    for (Block block : model.graph().blocks()) {
      spec = spec.block(block.name(), block.name() + "_*");
      if (!inferFamilies) {
        spec = spec.family(block.name() + "_*", block.variables().get(0).family().name());
      }
    }
    return spec;
  }

  /** The same, with its families, as options of the command line. */
  List<String> options() {
    List<String> options = new ArrayList<>();
    for (Block block : model.graph().blocks()) {
      String columns = block.name() + "_*";
      String family = block.variables().get(0).family().name();
      options.addAll(
          List.of("--block", block.name() + "=" + columns, "--family", columns + "=" + family));
    }
    return options;
  }

  private static List<int[]> pairs(Shape shape, int first, int size, RandomGenerator random) {
    Set<List<Integer>> pairs = new LinkedHashSet<>();
    int side = (int) Math.sqrt(size);
    List<Integer> urn = new ArrayList<>(List.of(0));
    for (int i = 1; i < size; i++) {
      if (shape == Shape.HUBS) {
        int hub = urn.get(random.nextInt(urn.size()));
        pairs.add(List.of(hub, i));
        urn.addAll(List.of(hub, i));
      }
      if (shape == Shape.LATTICE && i % side > 0) {
        pairs.add(List.of(i - 1, i));
      }
      if (shape == Shape.LATTICE && i >= side) {
        pairs.add(List.of(i - side, i));
      }
    }
    while (shape == Shape.RANDOM && pairs.size() < size * 3 / 2) {
      pairs.add(random.ints(0, size).distinct().limit(2).sorted().boxed().toList());
    }
    return pairs.stream()
        .map(pair -> new int[] {first + pair.get(0), first + pair.get(1)})
        .toList();
  }

  /** Members enter centred and scaled, so that a variable does not drift with its degree. */
  private static PlantedNetwork assignWeights(
      BlockGraph graph,
      List<double[]> intercepts,
      List<int[]> pairs,
      double strength,
      RandomGenerator random) {
    Moments[] rest = new Moments[graph.size()];
    Arrays.setAll(rest, node -> Moments.at(graph.variable(node).family(), intercepts.get(node)));
    double[] sizes = random.doubles(pairs.size(), strength, 2 * strength).toArray();
    double[] loads = new double[graph.size()];
    for (int i = 0; i < sizes.length; i++) {
      for (int end : pairs.get(i)) {
        loads[end] += graph.isParent(pairs.get(i)[0], pairs.get(i)[1]) ? 0 : sizes[i];
      }
    }
    List<Term> terms = new ArrayList<>();
    Set<Set<String>> edges = new HashSet<>();
    for (int i = 0; i < sizes.length; i++) {
      int s = pairs.get(i)[0];
      int t = pairs.get(i)[1];
      Variable from = graph.variable(s);
      Variable to = graph.variable(t);
      boolean directed = graph.isParent(s, t);
      int k = random.nextInt(from.family().dimension());
      int l = random.nextInt(to.family().dimension());
      // This cap keeps the largest eigenvalue of a block's weights under 0.9.
      double size =
          directed ? sizes[i] : sizes[i] * Math.min(1, 0.9 / Math.sqrt(loads[s] * loads[t]));
      boolean positive =
          random.nextBoolean()
              && (directed
                  || Signs.undirected(from.family().tails(), to.family().tails()) == Signs.ANY);
      double weight =
          (positive ? size : -size)
              / Math.sqrt(
                  Math.max(0.1, rest[s].variance(k)[0]) * Math.max(0.1, rest[t].variance(l)[0]));
      terms.add(new Term(List.of(new Member(from.name(), k), new Member(to.name(), l)), weight));
      edges.add(Set.of(from.name(), to.name()));
      if (Double.isInfinite(to.family().tails().highestEta())) {
        intercepts.get(t)[l] -= weight * rest[s].mean(k)[0];
        intercepts.get(s)[k] -= directed ? 0 : weight * rest[t].mean(l)[0];
      }
    }
    return new PlantedNetwork(new Model(graph, intercepts, terms, Map.of()), edges);
  }
}
