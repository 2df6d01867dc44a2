package org.bdmrf.inference.power;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Table;
import org.bdmrf.estimation.Candidates;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.solver.DesignOperator;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.PosteriorEdge;
import org.bdmrf.model.Term;
import org.bdmrf.numerics.RegularizedCholesky;
import org.bdmrf.numerics.Vectors;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;

/**
 * A model whose edges are a fitted model's posterior edges. The fitted edges would flatter a study:
 * they were selected for being large, and the weak real ones are missing.
 */
final class PlanningModel {
  /** Rows from the fitted model give the statistics' means and variances to about 3%. */
  private static final int REFERENCE_ROW_COUNT = 2000;

  private static final double SHRINKAGE_STEP = 0.95;
  private static final int MAX_SHRINKAGE_STEPS = 100;

  private final Model fitted;
  private final BlockGraph graph;
  private final Design design;
  private final Map<Pair, List<Term>> replacedTerms = new TreeMap<>();
  private final List<Term> keptTerms = new ArrayList<>();
  private final Set<Pair> keptPairs = new HashSet<>();

  /** On the design's scale, each variable's standard deviation given its neighbors. */
  private final double[] deviations;

  private PlanningModel(Model fitted, long seed, Engine engine) {
    this.fitted = fitted;
    graph = fitted.graph();
    Table reference =
        new Simulator(fitted, SimulationSettings.DEFAULT.withSeed(seed))
            .draw(REFERENCE_ROW_COUNT, engine);
    design =
        Design.of(Dataset.of(graph, reference), new Candidates(graph, EdgeConstraints.NONE, true));
    List<Set<Integer>> predictors = new ArrayList<>();
    graph.variables().forEach(_ -> predictors.add(new TreeSet<>()));
    for (Term term : fitted.terms()) {
      for (Pair pair : listPairs(term)) {
        predictors.get(pair.later()).add(pair.earlier());
        if (!isDirected(pair)) {
          predictors.get(pair.earlier()).add(pair.later());
        }
        if (graph.isCovariate(pair.earlier())
            || term.members().size() > 2
            || term.members().stream().anyMatch(member -> member.function() != null)) {
          keptPairs.add(pair);
        }
      }
    }
    for (Term term : fitted.terms()) {
      List<Pair> pairs = listPairs(term);
      if (pairs.isEmpty() || keptPairs.contains(pairs.getFirst())) {
        keptTerms.add(term);
      } else {
        replacedTerms.computeIfAbsent(pairs.getFirst(), _ -> new ArrayList<>()).add(term);
      }
    }
    DesignOperator matrix = new DesignOperator(design);
    deviations = new double[graph.size()];
    Arrays.setAll(deviations, node -> computeDeviation(matrix, node, predictors.get(node)));
  }

  /** Terms of covariates, higher-order terms and curves stay as they were fitted. */
  static Model build(
      Model fitted,
      List<PosteriorEdge> edges,
      long seed,
      Engine engine,
      Consumer<Diagnostic> diagnostics) {
    PlanningModel planning = new PlanningModel(fitted, seed, engine);
    RandomGenerator random = Seeds.stream(seed, -1);
    List<Term> terms = new ArrayList<>();
    edges.forEach(edge -> planning.addTerms(edge, random, terms));
    int step = 0;
    Model model = planning.assemble(terms, 1);
    while (step < MAX_SHRINKAGE_STEPS && Normalizability.of(model).answer() != Verdict.Answer.YES) {
      model = planning.assemble(terms, Math.pow(SHRINKAGE_STEP, ++step));
    }
    if (step > 0) {
      diagnostics.accept(
          Diagnostic.of(
              Diagnostic.Kind.WEIGHTS_SHRUNK,
              "The simulated network's weights were multiplied by %.2f, so that it normalizes. The sensitivity is understated.",
              Math.pow(SHRINKAGE_STEP, step)));
    }
    return model;
  }

  /** Adds the terms that give an edge its strength, unless the families rule it out. */
  private void addTerms(PosteriorEdge edge, RandomGenerator random, List<Term> terms) {
    Pair pair = Pair.of(graph.indexOf(edge.from()), graph.indexOf(edge.to()));
    int earlier = pair.earlier();
    int later = pair.later();
    if (keptPairs.contains(pair) || !design.signs(later, earlier).allows(edge.strength())) {
      return;
    }
    // A parent's deviation is not conditional on the child, as a neighbor's is.
    double leverage =
        edge.strength() / (isDirected(pair) ? Math.sqrt(1 - edge.strength() * edge.strength()) : 1);
    double[][] weights = chooseDirection(pair, random);
    double norm = Math.sqrt(Arrays.stream(weights).mapToDouble(row -> Vectors.dot(row, row)).sum());
    double scale = leverage / (norm * deviations[earlier] * deviations[later]);
    double[][] raw = design.scale(earlier).inDataUnits(weights, design.scale(later));
    Arrays.stream(raw).forEach(row -> Arrays.setAll(row, l -> scale * row[l]));
    design.findSignCone(later, earlier).ifPresent(cone -> cone.clip(raw));
    for (int k = 0; k < raw.length; k++) {
      for (int l = 0; l < raw[k].length; l++) {
        if (raw[k][l] != 0) {
          terms.add(
              new Term(
                  List.of(
                      new Member(graph.variable(earlier).name(), k),
                      new Member(graph.variable(later).name(), l)),
                  raw[k][l]));
        }
      }
    }
  }

  /** A strength does not say which levels go together, so a block of weights is drawn at random. */
  private double[][] chooseDirection(Pair pair, RandomGenerator random) {
    double[][] weights = new double[design.width(pair.earlier())][design.width(pair.later())];
    boolean scalar = weights.length * weights[0].length == 1;
    Arrays.stream(weights)
        .forEach(row -> Arrays.setAll(row, _ -> scalar ? 1 : random.nextGaussian()));
    return weights;
  }

  /** Exchanges the terms so that each natural parameter at the means is unchanged. */
  private Model assemble(List<Term> newTerms, double factor) {
    List<double[]> intercepts = fitted.intercepts().stream().map(double[]::clone).toList();
    List<Term> terms = new ArrayList<>(keptTerms);
    replacedTerms
        .values()
        .forEach(old -> old.forEach(term -> addMeanContribution(term, 1, intercepts)));
    for (Term term : newTerms) {
      terms.add(new Term(term.members(), factor * term.weight()));
      addMeanContribution(term, -factor, intercepts);
    }
    return new Model(graph, intercepts, terms, Map.of());
  }

  private void addMeanContribution(Term term, double factor, List<double[]> intercepts) {
    for (int end = 0; end < 2; end++) {
      Member own = term.members().get(end);
      Member other = term.members().get(1 - end);
      int node = graph.indexOf(own.variable());
      if (graph.blockOf(node) == term.block(graph)) {
        double mean = design.scale(graph.indexOf(other.variable())).mean()[other.component()];
        intercepts.get(node)[own.component()] += factor * term.weight() * mean;
      }
    }
  }

  /** Exact for a quadratic family; otherwise from a linear regression on the reference rows. */
  private double computeDeviation(DesignOperator matrix, int node, Set<Integer> predictors) {
    if (design.width(node) == 0) {
      return 1;
    }
    if (design.family(node) instanceof QuadraticFamily quadratic) {
      return Math.sqrt(quadratic.variance()) / design.scale(node).spread();
    }
    int[] variables =
        IntStream.concat(IntStream.of(node), predictors.stream().mapToInt(Integer::intValue))
            .toArray();
    int[] own = IntStream.range(0, design.width(node)).toArray();
    double[][] precision =
        new RegularizedCholesky(matrix.correlations(design.columnsOf(variables)))
            .computeInverseSubmatrix(own);
    return Math.sqrt(
        Arrays.stream(own)
            .mapToDouble(column -> 1 / precision[column][column])
            .average()
            .orElseThrow());
  }

  private List<Pair> listPairs(Term term) {
    int[] variables =
        term.members().stream()
            .mapToInt(member -> graph.indexOf(member.variable()))
            .distinct()
            .sorted()
            .toArray();
    List<Pair> pairs = new ArrayList<>();
    for (int later = 1; later < variables.length; later++) {
      for (int earlier = 0; earlier < later; earlier++) {
        pairs.add(new Pair(variables[earlier], variables[later]));
      }
    }
    return pairs;
  }

  private boolean isDirected(Pair pair) {
    return design.candidates().isDirected(pair.later(), pair.earlier());
  }
}
