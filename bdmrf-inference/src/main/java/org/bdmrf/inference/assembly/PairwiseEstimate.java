package org.bdmrf.inference.assembly;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Member;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.model.Variable;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.task.Engine;

/**
 * The estimated node-conditionals where each higher-order product is at its mean, and their edges.
 *
 * @param edges strongest first
 */
public record PairwiseEstimate(Model model, List<Edge> edges) {
  /** Joins the node-wise fits of a selected graph. */
  public static PairwiseEstimate of(
      Workspace workspace,
      SelectedGraph selected,
      Map<Integer, ModeratedNode> moderated,
      Engine engine) {
    Design design = workspace.design();
    JointWeights weights = JointWeights.of(workspace, selected, moderated, engine);
    Model fitted = assemble(design, weights, moderated);
    Map<Pair, Double> norms = computeWeightNorms(fitted);
    List<Edge> edges = new ArrayList<>();
    for (Coupling coupling : weights.couplings()) {
      Pair pair = coupling.pair();
      double norm = norms.getOrDefault(pair, 0.0);
      if (norm > 0 && !design.graph().isCovariate(pair.earlier())) {
        boolean signed =
            design.family(pair.earlier()).dimension() * design.family(pair.later()).dimension()
                == 1;
        double sign = signed ? Math.signum(coupling.weights()[0][0]) : 1;
        edges.add(
            new Edge(
                design.graph().variable(pair.earlier()).name(),
                design.graph().variable(pair.later()).name(),
                design.candidates().isDirected(pair.later(), pair.earlier()),
                sign * norm,
                sign * weights.computeStrength(design, coupling),
                signed,
                selected.evidence().getOrDefault(pair, Double.NaN)));
      }
    }
    edges.sort(Comparator.comparingDouble(edge -> -Math.abs(edge.strength())));
    return new PairwiseEstimate(fitted, edges);
  }

  private static Model assemble(
      Design design, JointWeights weights, Map<Integer, ModeratedNode> moderated) {
    BlockGraph graph = design.graph();
    List<Variable> variables = new ArrayList<>();
    List<double[]> intercepts = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    for (int node = 0; node < graph.size(); node++) {
      MatchedNode conditional = weights.conditionals().get(node);
      variables.add(
          new Variable(
              graph.variable(node).name(), conditional.family(), graph.variable(node).transform()));
      ModeratedNode own = moderated.get(node);
      boolean linear = conditional.family() instanceof QuadraticFamily;
      intercepts.add((own == null || linear ? conditional.etaAtMeans() : own.etaAtMeans()).clone());
    }
    for (Coupling coupling : weights.couplings()) {
      addTerms(design, coupling.pair(), coupling.inDataUnits(design), terms, intercepts);
    }
    for (int node = 0; node < graph.size(); node++) {
      for (int exposure : design.offsets(node)) {
        addTerms(design, new Pair(exposure, node), new double[][] {{1}}, terms, intercepts);
      }
    }
    return new Model(graph.withVariables(variables), intercepts, terms, Map.of());
  }

  /** Adds a pair's terms, and subtracts their contribution at the means from the intercepts. */
  private static void addTerms(
      Design design, Pair pair, double[][] weights, List<Term> terms, List<double[]> intercepts) {
    boolean directed = design.candidates().isDirected(pair.later(), pair.earlier());
    String earlier = design.graph().variable(pair.earlier()).name();
    String later = design.graph().variable(pair.later()).name();
    for (int k = 0; k < weights.length; k++) {
      for (int l = 0; l < weights[k].length; l++) {
        double weight = weights[k][l];
        if (weight != 0) {
          terms.add(new Term(List.of(new Member(earlier, k), new Member(later, l)), weight));
          intercepts.get(pair.later())[l] -= weight * design.scale(pair.earlier()).mean()[k];
          intercepts.get(pair.earlier())[k] -=
              directed ? 0 : weight * design.scale(pair.later()).mean()[l];
        }
      }
    }
  }

  /** The Euclidean norm of each pair's weights. */
  private static Map<Pair, Double> computeWeightNorms(Model model) {
    Map<Pair, Double> norms = new HashMap<>();
    for (Term term : model.terms()) {
      int first = model.graph().indexOf(term.members().get(0).variable());
      int second = model.graph().indexOf(term.members().get(1).variable());
      norms.merge(Pair.of(first, second), Math.abs(term.weight()), Math::hypot);
    }
    return norms;
  }
}
