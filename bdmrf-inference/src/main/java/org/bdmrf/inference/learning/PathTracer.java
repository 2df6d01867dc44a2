package org.bdmrf.inference.learning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.bdmrf.estimation.Design;
import org.bdmrf.estimation.NodeFit;
import org.bdmrf.estimation.Penalty;
import org.bdmrf.estimation.Standardization;
import org.bdmrf.family.Family;
import org.bdmrf.inference.result.RawPath;
import org.bdmrf.inference.selection.NodewiseProblem;
import org.bdmrf.inference.settings.PathSettings;
import org.bdmrf.inference.solver.EntryPenalty;
import org.bdmrf.inference.solver.Response;
import org.bdmrf.inference.solver.Workspace;
import org.bdmrf.task.Engine;

/** Solves equation 32 for every node along one sequence of penalties. */
final class PathTracer {
  private final NodewiseProblem problem;
  private final Design design;
  private final PathSettings settings;
  private final Engine engine;

  PathTracer(NodewiseProblem problem, PathSettings settings, Engine engine) {
    this.problem = problem;
    this.settings = settings;
    this.engine = engine;
    design = problem.design();
  }

  RawPath trace() {
    List<Penalty> penalties = penalties();
    int retainedStep = Objects.requireNonNullElse(settings.at(), settings.steps()) - 1;
    List<Integer> nodes = IntStream.range(0, design.graph().size()).boxed().toList();
    List<NodeTrace.Result> traces =
        problem
            .workspace()
            .inPanels(
                engine,
                "Solving",
                nodes,
                (workspace, panel) -> trace(workspace, panel, penalties, retainedStep));
    List<RawPath.Step> steps = new ArrayList<>();
    EdgeCount count = new EdgeCount(design.graph(), problem.rule());
    for (int step = 0; step < penalties.size(); step++) {
      steps.add(summarize(traces, step, penalties.get(step).lambda(), count));
    }
    List<NodeFit> retainedFits = traces.stream().map(NodeTrace.Result::retainedFit).toList();
    List<RawPath.Coefficient> coefficients = new ArrayList<>();
    retainedFits.stream()
        .filter(fit -> !design.graph().isCovariate(fit.node()))
        .forEach(fit -> addCoefficients(fit, coefficients));
    return new RawPath(steps, coefficients, FitDiagnostics.collect(problem, retainedFits));
  }

  private static List<NodeTrace.Result> trace(
      Workspace workspace, List<Integer> panel, List<Penalty> penalties, int retainedStep) {
    List<NodeTrace> traces =
        panel.stream()
            .map(node -> new NodeTrace(workspace.design(), node, penalties, retainedStep))
            .toList();
    workspace
        .solver()
        .solve(
            traces.stream().filter(trace -> workspace.design().width(trace.node()) > 0).toList());
    return traces.stream().map(NodeTrace::result).toList();
  }

  private List<Penalty> penalties() {
    Double lambdaMax = settings.lambdaMax();
    Double lambdaMin = settings.lambdaMin();
    double first =
        lambdaMax != null ? lambdaMax : Math.max(entryLambda(), lambdaMin == null ? 0 : lambdaMin);
    double last =
        lambdaMin != null ? lambdaMin : first / (design.rows() < design.columns() ? 10 : 100);
    List<Penalty> penalties = new ArrayList<>();
    for (int step = 0; step < settings.steps(); step++) {
      boolean end = step > 0 && step == settings.steps() - 1;
      double lambda =
          end ? last : first * Math.pow(last / first, step / Math.max(1.0, settings.steps() - 1));
      penalties.add(new Penalty(lambda, lambda * settings.muRatio()));
    }
    return penalties;
  }

  private double entryLambda() {
    double ratio = settings.muRatio();
    Workspace workspace = problem.workspace();
    List<Double> entries =
        workspace.inPanels(
            engine,
            "Scanning",
            workspace.nodes(),
            (shared, panel) ->
                panel.stream().map(node -> entryLambda(shared, node, ratio)).toList());
    return entries.stream().filter(lambda -> lambda > 0).max(Comparator.naturalOrder()).orElse(1.0);
  }

  private static double entryLambda(Workspace workspace, int node, double muRatio) {
    Penalty entry = EntryPenalty.of(workspace.matrix(), node);
    return Math.max(entry.lambda(), entry.mu() / muRatio)
        * Response.of(workspace.design(), node).standardDeviation();
  }

  private RawPath.Step summarize(
      List<NodeTrace.Result> traces, int step, double lambda, EdgeCount count) {
    double objective = 0;
    int nodes = 0;
    for (int node = 0; node < traces.size(); node++) {
      count.apply(node, traces.get(node).changes()[step]);
      if (!design.graph().isCovariate(node)) {
        objective += traces.get(node).objectives()[step];
        nodes++;
      }
    }
    return new RawPath.Step(step + 1, lambda, count.edgeCount(), objective / nodes);
  }

  /** Each component of eta, against each component of a predictor's statistic at variance 1. */
  private void addCoefficients(NodeFit fit, List<RawPath.Coefficient> table) {
    Response response = Response.of(design, fit.node());
    int width = design.width(fit.node());
    double[] intercept = width == 0 ? response.origin() : response.eta(fit.coefficients());
    int[] starts = fit.starts(design);
    for (int k = 0; k < intercept.length; k++) {
      String node = formatLabel(fit.node(), k);
      table.add(new RawPath.Coefficient(node, "(intercept)", intercept[k]));
      for (int i = 0; i < fit.predictors().length; i++) {
        int predictor = fit.predictors()[i];
        Standardization scale = design.scale(predictor);
        for (int l = 0; l < scale.mean().length; l++) {
          double value = 0;
          for (int column = 0; column < scale.width(); column++) {
            value +=
                scale.basis()[column][l]
                    * scale.deviations()[l]
                    * response.direction(fit.coefficients(), starts[i] + column * width, k);
          }
          if (value != 0) {
            table.add(new RawPath.Coefficient(node, formatLabel(predictor, l), value));
          }
        }
      }
    }
  }

  private String formatLabel(int variable, int component) {
    Family family = design.family(variable);
    String name = design.graph().variable(variable).name();
    if (family.dimension() == 1) {
      return name;
    }
    return name
        + "="
        + (family.levels().isEmpty()
            ? Integer.toString(component + 1)
            : family.levels().get(component));
  }
}
