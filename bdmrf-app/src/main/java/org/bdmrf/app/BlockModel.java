package org.bdmrf.app;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.bdmrf.app.study.PowerFiles;
import org.bdmrf.data.Column;
import org.bdmrf.data.Table;
import org.bdmrf.inference.factors.FactorScores;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.normalizability.Normalizability;
import org.bdmrf.inference.normalizability.Verdict;
import org.bdmrf.inference.power.PowerAnalysis;
import org.bdmrf.inference.power.PowerCurve;
import org.bdmrf.inference.power.PowerSettings;
import org.bdmrf.inference.prediction.LogLikelihood;
import org.bdmrf.inference.prediction.PredictedTables;
import org.bdmrf.inference.prediction.Predictor;
import org.bdmrf.inference.prediction.Scores;
import org.bdmrf.inference.query.MarginalQuery;
import org.bdmrf.inference.query.PosteriorMarginals;
import org.bdmrf.inference.sampling.BlockTarget;
import org.bdmrf.inference.sampling.SimulationSettings;
import org.bdmrf.inference.sampling.Simulator;
import org.bdmrf.inference.structure.MarkovStructure;
import org.bdmrf.io.model.ModelWriter;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.output.OutputDirectory;
import org.bdmrf.io.output.OutputFile;
import org.bdmrf.io.result.MarginalTable;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Model;

/** A block-directed model, fitted or loaded, with its operations. */
public final class BlockModel implements GenerativeModel {
  private final Bdmrf bdmrf;
  private final Model model;

  BlockModel(Bdmrf bdmrf, Model model) {
    this.bdmrf = bdmrf;
    this.model = model;
  }

  /** The graph, intercepts and terms. */
  public Model parameters() {
    return model;
  }

  /** Answers queries about edges, Markov blankets and conditional independence. */
  public MarkovStructure structure() {
    return new MarkovStructure(model);
  }

  /** Writes the file that {@link Bdmrf#load(Path)} reads. */
  public void writeTo(Path file) {
    OutputFile.at(file, List.of()).write(out -> ModelWriter.write(model, out));
  }

  @Override
  public boolean hasVariable(String name) {
    return model.graph().contains(name);
  }

  @Override
  public int countPointers() {
    return model.pointers().size();
  }

  @Override
  public String checkNormalizability() {
    Verdict verdict = Normalizability.of(model);
    verdict.requireNormalizable();
    return verdict.explain();
  }

  /** Predicts each variable from its own block and its parents. */
  public Predictions predict(DataSource data) {
    return predictRows(data, tables -> tables::predictions);
  }

  /** The table with its missing cells filled, given their parents, neighbors and descendants. */
  public Predictions impute(DataSource data) {
    return predictRows(data, tables -> tables.impute(bdmrf.engine()));
  }

  /** Each variable's predictability and log pseudo-likelihood. */
  public Scores score(DataSource data) {
    return predict(data).scores();
  }

  /**
   * Each variable's distribution given observed values, which are also evidence about their
   * parents, and imposed values, which are not. Values are labels, or numbers in the table's units.
   */
  public Result<PosteriorMarginals> infer(
      Map<String, String> conditions, Map<String, String> interventions) {
    return infer(
        SimulationRequest.of(MarginalQuery.DEFAULT_DRAW_COUNT)
            .withConditions(conditions)
            .withInterventions(interventions));
  }

  /** The same, with the request's row count as the number of draws if the answer is not exact. */
  public Result<PosteriorMarginals> infer(SimulationRequest request) {
    PosteriorMarginals marginals =
        new MarginalQuery(model, createSettings(request), request.rowCount()).run(bdmrf.engine());
    RunLog log = bdmrf.startLog();
    marginals.diagnostics().forEach(log::addDiagnostic);
    return new Result<>(
        () -> marginals,
        log,
        file -> OutputFile.at(file, List.of()).write(MarginalTable.of(marginals)));
  }

  @Override
  public TableResult simulate(SimulationRequest request) {
    Simulator simulator = new Simulator(model, createSettings(request));
    RunLog log = bdmrf.startLog();
    simulator.diagnostics().forEach(log::addDiagnostic);
    Summaries.addSimulation(simulator, log);
    Set<String> latent = FactorScores.findLatentNames(model);
    List<String> names =
        model.graph().variables().stream()
            .flatMap(variable -> variable.listColumnNames().stream())
            .filter(name -> !latent.contains(name))
            .toList();
    UnaryOperator<Table> selectObserved =
        table -> new Table(table.source(), names.stream().map(table::column).toList());
    return new TableResult(
        () -> selectObserved.apply(simulator.draw(request.rowCount(), bdmrf.engine())),
        Csv.of(
            names,
            csv ->
                simulator.draw(
                    request.rowCount(),
                    bdmrf.engine(),
                    rows -> csv.rows(selectObserved.apply(rows)))),
        log,
        List.of());
  }

  /** Sensitivity and false discovery rate against the number of rows, for planning a study. */
  public Result<PowerCurve> estimatePower(PowerSettings settings) {
    Learner learner =
        new Learner(bdmrf.plugins().estimator(Bdmrf.DEFAULT_ESTIMATOR), bdmrf.engine());
    PowerCurve curve = new PowerAnalysis(learner, settings).run(model);
    RunLog log = bdmrf.startLog();
    Summaries.addPower(curve, log);
    return new Result<>(
        () -> curve,
        log,
        directory -> OutputDirectory.at(directory, List.of()).write(PowerFiles.of(curve)));
  }

  private SimulationSettings createSettings(SimulationRequest request) {
    return new SimulationSettings(
        request.seed(),
        request.conditions(),
        request.interventions(),
        bdmrf.plugins().sampler(BlockTarget.class, request.sampler()));
  }

  private Predictions predictRows(
      DataSource data, Function<PredictedTables, Function<Predictor.Slice, Table>> createRows) {
    Verdict verdict = Normalizability.of(model);
    if (verdict.answer() == Verdict.Answer.NO) {
      verdict.requireNormalizable();
    }
    RunLog log = bdmrf.startLog();
    BlockGraph graph = model.graph();
    TableReader reader =
        data.reader().withSourceText(name -> !PredictedTables.isReplaced(graph, name));
    PredictedTables tables =
        new PredictedTables(
            model, data.withReader(reader).read(bdmrf.plugins(), log).table(), data.readRecipe());
    tables.diagnostics().forEach(log::addDiagnostic);
    Predictor predictor = tables.predictor();
    Scores scores = Scores.of(predictor, bdmrf.engine());
    Summaries.addScores(scores, predictor.rows(), log);
    if (verdict.answer() == Verdict.Answer.YES) {
      LogLikelihood.of(predictor).ifPresent(exact -> Summaries.addLogLikelihood(exact, log));
    }
    Function<Predictor.Slice, Table> rows = createRows.apply(tables);
    List<String> header =
        rows.apply(new Predictor.Slice(0, 0)).columns().stream().map(Column::name).toList();
    return new Predictions(
        () -> rows.apply(new Predictor.Slice(0, predictor.rows())),
        Csv.of(header, csv -> predictor.slices().forEach(s -> csv.rows(rows.apply(s)))),
        scores,
        () -> tables.tabulatePointers(bdmrf.engine()),
        log,
        data.listFiles());
  }
}
