package org.bdmrf.inference.curve;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.function.PiecewiseLinear;
import org.bdmrf.inference.assembly.ExpandedTerm;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.Feature;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.numerics.UnionFind;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/**
 * The difference between the curved model and the linear one of the same graph. It has one term for
 * each connected set of changed conditionals, so that shrinking a term leads back to the linear
 * model. Every product is of centered statistics, and leaves eta at the means unchanged.
 */
final class CurveTerms {
  private final Design design;
  private final Model linear;
  private final List<CurvedConditional> conditionals;
  private final UnionFind components = new UnionFind();
  private final Map<Feature, double[]> columns = new HashMap<>();

  /** For each node whose conditional changes, some of the plain terms that hold it. */
  private final Map<Integer, Map<List<Member>, Double>> weightsByNode = new TreeMap<>();

  private CurveTerms(Design design, Model linear, List<CurvedConditional> conditionals) {
    this.design = design;
    this.linear = linear;
    this.conditionals = conditionals;
  }

  static List<ExpandedTerm> build(
      Design design, Model linear, List<CurvedConditional> conditionals, Engine engine) {
    CurveTerms terms = new CurveTerms(design, linear, conditionals);
    terms.addSplines();
    terms.replaceLinearWeights();
    terms.adjustPrecisions();
    terms.addTilts(engine);
    return terms.groupByComponent();
  }

  private void addSplines() {
    for (CurvedConditional conditional : conditionals) {
      for (CurvedConditional.Spline spline : conditional.splines()) {
        addProduct(
            new Member(getName(spline.argument()), spline.function()), conditional.node(), 1);
      }
    }
  }

  /**
   * A curve lowers its response's residual variance, which changes all of that node's weights. A
   * curved pair takes its response's estimate, and any other the mean of its ends' estimates.
   */
  private void replaceLinearWeights() {
    Map<Set<Member>, Double> linearWeights = new HashMap<>();
    for (Term term : linear.terms()) {
      linearWeights.put(Set.copyOf(term.members()), term.weight());
    }
    Set<Link> links =
        conditionals.stream()
            .flatMap(own ->
                own.splines().stream().map(spline -> new Link(spline.argument(), own.node())))
            .collect(Collectors.toSet());
    for (CurvedConditional conditional : conditionals) {
      int node = conditional.node();
      for (int i = 0; i < conditional.neighbors().length; i++) {
        Link link = new Link(conditional.neighbors()[i], node);
        if (links.contains(new Link(node, link.argument()))
            || !CurveScreen.isUnconstrained(design, node, link.argument())) {
          continue;
        }
        double fraction = link.isWithinBlock(design) && !links.contains(link) ? 0.5 : 1;
        for (int k = 0; k < conditional.weights()[i].length; k++) {
          Member member = new Member(getName(link.argument()), k);
          double old = linearWeights.getOrDefault(Set.of(member, new Member(getName(node))), 0.0);
          addProduct(member, node, fraction * (conditional.weights()[i][k] - old));
        }
      }
    }
  }

  /** Adds to each Gaussian's precision the change in its best value for the given weights. */
  private void adjustPrecisions() {
    Factorization before = new Factorization(linear);
    Factorization after = factorize();
    for (int node : List.copyOf(weightsByNode.keySet())) {
      if (design.family(node) instanceof QuadraticFamily family && !family.isVarianceFixed()) {
        double precision = 1 / ((QuadraticFamily) before.family(node)).variance();
        double variance = Math.pow(design.scale(node).spread(), 2);
        double change = estimatePrecision(after, node) - estimatePrecision(before, node);
        // No conditional variance exceeds the marginal one.
        addProduct(
            new Member(getName(node)), node, -Math.max(change, 1 / variance - precision) / 2);
      }
    }
  }

  /** The likelihood peaks where σ⁴ Var(eta) + σ² = Var(x). */
  private double estimatePrecision(Factorization model, int node) {
    double[] etas = new double[design.data().rows()];
    model.node(node).eta(0).evaluateRows(index -> getColumn(model.feature(index)), etas);
    double[] weights = design.data().weights().values();
    double total = 0;
    double mean = 0;
    double squares = 0;
    for (int row = 0; row < weights.length; row++) {
      if (weights[row] > 0) {
        double deviation = etas[row] - mean;
        total += weights[row];
        mean += deviation * weights[row] / total;
        squares += weights[row] * deviation * deviation * (1 - weights[row] / total);
      }
    }
    double variance = Math.pow(design.scale(node).spread(), 2);
    return (1 + Math.sqrt(1 + 4 * variance * squares / total)) / (2 * variance);
  }

  private double[] getColumn(Feature feature) {
    return columns.computeIfAbsent(
        feature,
        _ -> {
          Family family = design.family(feature.variable());
          double[] column = design.data().values().get(feature.variable()).clone();
          double[] weights = design.data().weights().values();
          for (int row = 0; row < column.length; row++) {
            column[row] = weights[row] > 0 ? feature.evaluate(family, column[row]) : 0;
          }
          return column;
        });
  }

  private void addTilts(Engine engine) {
    Map<Integer, List<TiltRegression.Effect>> effects = new TreeMap<>();
    for (CurvedConditional conditional : conditionals) {
      for (CurvedConditional.Spline spline : conditional.splines()) {
        if (new Link(spline.argument(), conditional.node()).isWithinBlock(design)) {
          effects
              .computeIfAbsent(spline.argument(), _ -> new ArrayList<>())
              .add(new TiltRegression.Effect(conditional, spline));
        }
      }
    }
    Factorization model = factorize();
    List<Task<Design, PiecewiseLinear>> tasks = new ArrayList<>();
    effects.forEach(
        (node, own) -> tasks.add(shared -> TiltRegression.fit(model, shared, node, own)));
    List<PiecewiseLinear> tilts = engine.map("Assembling", design, tasks);
    int index = 0;
    for (int node : effects.keySet()) {
      add(node, List.of(new Member(getName(node), tilts.get(index++))), 1);
    }
  }

  /** Adds weight × (member - its mean) × (T(node) - its mean), less what holds only parents. */
  private void addProduct(Member member, int node, double weight) {
    int other = design.graph().indexOf(member.variable());
    Member own = new Member(getName(node));
    add(node, other < node ? List.of(member, own) : List.of(own, member), weight);
    if (member.function() == null) {
      add(node, List.of(own), -weight * design.scale(other).mean()[member.component()]);
    }
    if (!design.candidates().isDirected(node, other)) {
      add(other, List.of(member), -weight * design.scale(node).mean()[0]);
      components.union(node, other);
    }
  }

  private void add(int node, List<Member> members, double weight) {
    weightsByNode
        .computeIfAbsent(node, _ -> new LinkedHashMap<>())
        .merge(members, weight, Double::sum);
  }

  private List<ExpandedTerm> groupByComponent() {
    List<ExpandedTerm> terms = new ArrayList<>();
    for (List<Integer> nodes :
        components.partition(List.copyOf(weightsByNode.keySet()), node -> node)) {
      Map<List<Member>, Double> weights = new LinkedHashMap<>();
      for (int node : nodes) {
        Objects.requireNonNull(weightsByNode.get(node))
            .forEach((members, weight) -> weights.merge(members, weight, Double::sum));
      }
      terms.add(new ExpandedTerm(nodes.stream().map(this::getName).toList(), weights));
    }
    return terms;
  }

  private Factorization factorize() {
    return new Factorization(ExpandedTerm.addAll(linear, groupByComponent()));
  }

  private String getName(int variable) {
    return design.graph().variable(variable).name();
  }
}
