package org.bdmrf.inference.pointer;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Spelling;
import org.bdmrf.estimation.Design;
import org.bdmrf.family.Signs;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.selection.QValues;
import org.bdmrf.inference.settings.PointerCandidates;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Model;
import org.bdmrf.selection.Pair;
import org.bdmrf.selection.SelectedGraph;
import org.bdmrf.selection.SelectionSummary;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/** The pointers that the data support, given an additive graph. */
public final class PointerSearch {
  /** The result where no pointers are sought. */
  public static final PointerSearch NONE = new PointerSearch(List.of(), new double[0], "");

  private final List<ChildSearch.Result> pointers;
  private final double[] qValues;
  private final String description;

  private PointerSearch(List<ChildSearch.Result> pointers, double[] qValues, String description) {
    this.pointers = pointers;
    this.qValues = qValues;
    this.description = description;
  }

  /**
   * Searches each child, and keeps the pointers that pass at a false discovery rate.
   *
   * @param curvedPairs the edges of the graph that are curved
   */
  public static PointerSearch run(
      NodewiseProblem problem,
      SelectedGraph graph,
      Set<Pair> curvedPairs,
      PointerCandidates candidates,
      double rate,
      Engine engine) {
    Design design = problem.design();
    List<Task<NodewiseProblem, List<ChildSearch.Result>>> tasks = new ArrayList<>();
    for (int child : problem.workspace().nodes()) {
      Set<String> names = candidates.byChild().get(design.graph().variable(child).name());
      if (names != null) {
        List<Integer> predictors =
            Arrays.stream(graph.fits().get(child).predictors()).boxed().toList();
        ChildSearch.Request request =
            new ChildSearch.Request(
                child,
                names.stream()
                    .map(design.graph()::indexOf)
                    .filter(candidate -> design.signs(child, candidate) != Signs.NEITHER)
                    .sorted()
                    .toList(),
                predictors,
                predictors.stream().filter(p -> curvedPairs.contains(Pair.of(p, child))).toList(),
                rate);
        tasks.add(shared -> new ChildSearch(shared, request).run().stream().toList());
      }
    }
    List<ChildSearch.Result> results = new ArrayList<>();
    engine.run("Seeking pointers", problem, tasks, results::addAll);
    results.sort(Comparator.comparingDouble(ChildSearch.Result::pValue));
    double[] qValues =
        QValues.of(
            results.stream().mapToDouble(ChildSearch.Result::pValue).toArray(), tasks.size());
    int passingCount = (int) Arrays.stream(qValues).filter(q -> q <= rate).count();
    return new PointerSearch(
        results.subList(0, passingCount),
        qValues,
        " Hidden pointers were chosen by the extended BIC, and kept where Vuong's test preferred them to an additive regression with splines and a flexible error distribution, at a false discovery rate of "
            + NumberColumn.format(rate)
            + " over the children.");
  }

  /** Whether a pair's edge is in the conditional of a child that has a pointer. */
  public boolean actsOnChild(BlockGraph graph, Pair pair) {
    boolean isDirected = graph.isParent(pair.earlier(), pair.later());
    return pointers.stream()
        .map(ChildSearch.Result::child)
        .anyMatch(child -> child == pair.later() || (child == pair.earlier() && !isDirected));
  }

  /** The graph with an edge from each target, and without the edges that stood in for a pointer. */
  public SelectedGraph reviseEdges(NodewiseProblem problem, SelectedGraph graph, Engine engine) {
    Map<Pair, Double> evidence = new HashMap<>(graph.evidence());
    SelectionSummary old = graph.summary();
    for (int rank = 0; rank < pointers.size(); rank++) {
      int child = pointers.get(rank).child();
      MixtureStructure structure = pointers.get(rank).structure();
      Set<Integer> retained = new HashSet<>(structure.listLinkedVariables());
      retained.addAll(structure.context());
      for (int predictor : graph.fits().get(child).predictors()) {
        if (!retained.contains(predictor)) {
          evidence.remove(Pair.of(predictor, child));
        }
      }
      double qValue = old.evidence().equals("q_value") ? qValues[rank] : Double.NaN;
      pointers
          .get(rank)
          .newTargets()
          .forEach(
              (target, pValue) -> evidence.put(Pair.of(target, child), Math.max(qValue, pValue)));
    }
    SelectionSummary summary =
        new SelectionSummary(
            old.brief(),
            old.description() + description,
            old.references(),
            old.evidence(),
            old.curves());
    SelectedGraph revised =
        new SelectedGraph(graph.fits(), evidence, graph.refitted(), summary, graph.whyEmpty());
    return pointers.isEmpty() ? revised : problem.refit(revised, engine);
  }

  /**
   * Replaces each child's directed terms in a fit's joint model by its pointer, which is fitted
   * again given the model's terms within the child's block.
   */
  public Fit addTo(Fit fit, NodewiseProblem problem, Engine engine) {
    if (pointers.isEmpty()) {
      return fit;
    }
    Model additive = fit.model();
    BlockGraph graph = problem.design().graph();
    List<Task<NodewiseProblem, PointerEstimate>> tasks = new ArrayList<>();
    for (ChildSearch.Result pointer : pointers) {
      ChildTerms terms = ChildTerms.of(additive, graph.variable(pointer.child()).name());
      tasks.add(shared -> new PointerEstimator(shared, pointer, terms).estimate());
    }
    List<PointerEstimate> estimates = new ArrayList<>(engine.map("Refitting", problem, tasks));
    estimates.sort(Comparator.comparingInt(each -> additive.graph().indexOf(each.child().name())));
    List<PointerEstimate> kept = retainNormalizable(additive, estimates);
    Fit completed =
        fit.withModel(PointerEstimate.replaceTerms(additive, kept))
            .withTransientEdges(kept.stream().flatMap(each -> each.edges().stream()).toList());
    estimates.removeAll(kept);
    List<String> omitted = estimates.stream().map(each -> each.child().name()).toList();
    return omitted.isEmpty()
        ? completed
        : completed.withDiagnostic(
            Diagnostic.of(
                    Diagnostic.Kind.POINTERS_OMITTED,
                    "The data show pointers of %s, but the joint model would not normalize with them, so it is additive there. Leave those columns' families to be inferred.",
                    Spelling.formatNames(omitted))
                .withVariables(omitted));
  }

  /** All estimates or, if the model would not normalize, those that can be added one by one. */
  private static List<PointerEstimate> retainNormalizable(
      Model additive, List<PointerEstimate> estimates) {
    if (isNormalizable(additive, estimates)) {
      return List.copyOf(estimates);
    }
    List<PointerEstimate> kept = new ArrayList<>();
    for (PointerEstimate estimate : estimates) {
      kept.add(estimate);
      if (!isNormalizable(additive, kept)) {
        kept.removeLast();
      }
    }
    return List.copyOf(kept);
  }

  private static boolean isNormalizable(Model additive, List<PointerEstimate> estimates) {
    Model model = PointerEstimate.replaceTerms(additive, estimates);
    return Normalizability.of(model).answer() == Verdict.Answer.YES;
  }
}
