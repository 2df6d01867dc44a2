package org.bdmrf.inference.power;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.descriptive.SummaryStatistics;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.structure.MarkovStructure;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.PosteriorEdge;
import org.bdmrf.selection.Pair;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;
import org.bdmrf.task.Task;

/** Simulates studies from a model, fits each one, and compares its edges with the model's. */
public record PowerAnalysis(Learner learner, PowerSettings settings) {
  /** A simulated table and its design take about 30 bytes for each cell, on every thread. */
  private static final long MAX_CELL_COUNT = 20_000_000;

  private record Outcome(int trueCount, int reportedCount) implements Serializable {}

  /** What every simulated study shares. */
  private record Study(
      Simulator simulator,
      BlockGraph graph,
      Set<Pair> trueEdges,
      Estimator estimator,
      FitSettings settings)
      implements Serializable {
    Outcome run(int rowCount, int replicate) {
      RandomGenerator random = Seeds.stream(settings.seed(), rowCount, replicate);
      Dataset data = Dataset.of(graph, simulator.draw(rowCount, random));
      List<Edge> edges =
          new Learner(estimator, Engine.sequential())
              .estimate(data, settings.withSeed(random.nextLong()))
              .edges();
      long trueCount =
          edges.stream()
              .filter(edge -> trueEdges.contains(toPair(graph, edge.from(), edge.to())))
              .count();
      return new Outcome((int) trueCount, edges.size());
    }
  }

  /** A fitted model is simulated with its posterior edges, and any other model as it is. */
  public PowerCurve run(Model model) {
    if (!model.pointers().isEmpty()) {
      throw new InputException(
          "Power is estimated for additive edges, and this model has pointers. Fit it without %s.",
          Setting.POINTER);
    }
    validate(model);
    long seed = settings.fitSettings().seed();
    List<Diagnostic> diagnostics = new ArrayList<>();
    List<PosteriorEdge> posteriorEdges = model.posteriorEdges();
    Model truth =
        posteriorEdges == null
            ? model
            : PlanningModel.build(model, posteriorEdges, seed, learner.engine(), diagnostics::add);
    Set<Pair> trueEdges = listEdges(truth);
    if (trueEdges.isEmpty()) {
      throw new InputException(
          "The model has no edge to find%s. Write a model with the edges that the study should detect.",
          posteriorEdges == null ? "" : ", since its data showed no dependence");
    }
    Simulator simulator = new Simulator(truth, SimulationSettings.DEFAULT.withSeed(seed));
    diagnostics.addAll(simulator.diagnostics());
    Study study =
        new Study(
            simulator,
            truth.graph(),
            trueEdges,
            learner.estimator(),
            settings.fitSettings().withPairs(PairSettings.EDGES_ONLY));
    List<PowerCurve.Size> sizes =
        settings.rowCounts().stream().map(rowCount -> simulateSize(study, rowCount)).toList();
    return new PowerCurve(sizes, trueEdges.size(), diagnostics);
  }

  private void validate(Model model) {
    if (model.findStep(Lags.class).isPresent()) {
      throw new InputException(
          "The model has lags, but a power analysis simulates independent rows. Fit it without %s.",
          Setting.LAG);
    }
    if (model.posteriorEdges() == null && model.provenance().containsKey("selection")) {
      throw new InputException(
          "The model was fitted but has no posterior edges, so it would overstate the sensitivity. Fit it again, or remove its provenance to take its edges as the truth.");
    }
    long maxRowCount = MAX_CELL_COUNT / model.graph().size();
    if (settings.rowCounts().stream().anyMatch(rowCount -> rowCount > maxRowCount)) {
      throw new InputException(
          "With %d variables, %s must be at most %d.",
          model.graph().size(), Setting.ROWS, maxRowCount);
    }
  }

  private PowerCurve.Size simulateSize(Study study, int rowCount) {
    List<Task<Study, Outcome>> tasks = new ArrayList<>();
    for (int i = 0; i < settings.replicates(); i++) {
      int replicate = i;
      tasks.add(shared -> shared.run(rowCount, replicate));
    }
    SummaryStatistics sensitivity = new SummaryStatistics();
    SummaryStatistics falseFraction = new SummaryStatistics();
    SummaryStatistics edgeCount = new SummaryStatistics();
    learner
        .engine()
        .run(
            "Simulating " + rowCount + " rows",
            study,
            tasks,
            outcome -> {
              sensitivity.addValue((double) outcome.trueCount() / study.trueEdges().size());
              falseFraction.addValue(
                  (double) (outcome.reportedCount() - outcome.trueCount())
                      / Math.max(1, outcome.reportedCount()));
              edgeCount.addValue(outcome.reportedCount());
            });
    double root = Math.sqrt(settings.replicates());
    return new PowerCurve.Size(
        rowCount,
        sensitivity.getMean(),
        sensitivity.getStandardDeviation() / root,
        falseFraction.getMean(),
        falseFraction.getStandardDeviation() / root,
        edgeCount.getMean());
  }

  private static Set<Pair> listEdges(Model model) {
    return new MarkovStructure(model)
        .skeleton().stream()
            .map(link -> toPair(model.graph(), link.from(), link.to()))
            .filter(pair -> !model.graph().isCovariate(pair.earlier()))
            .collect(Collectors.toUnmodifiableSet());
  }

  private static Pair toPair(BlockGraph graph, String from, String to) {
    return Pair.of(graph.indexOf(from), graph.indexOf(to));
  }
}
