package org.bdmrf.inference.autoregression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.inference.moderation.HigherOrderTerm;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.result.PairTable;
import org.bdmrf.inference.result.PersonDifferences;
import org.bdmrf.inference.result.PersonWeights;
import org.bdmrf.inference.settings.CurvePolicy;
import org.bdmrf.inference.settings.FactorPolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.OutlierPolicy;
import org.bdmrf.model.Block;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.LagIndex;
import org.bdmrf.selection.SelectionSummary;
import org.bdmrf.task.Engine;

/**
 * The networks of a lagged dataset, as a multilevel vector autoregression of the variables'
 * statistics defines them (Epskamp, Waldorp, Mõttus and Borsboom, 2018).
 */
public final class MultilevelVar {
  /** The z-score that an edge needs to be found four times in five, among many possible edges. */
  private static final double DETECTABLE_Z_SCORE = 3.5;

  /** Cross-lags above this strength are rare in published panels. */
  private static final double MAX_PLAUSIBLE_STRENGTH = 0.3;

  /** Residuals rest on the selected edges only if edges of this strength are detectable. */
  private static final double TYPICAL_STRENGTH = 0.2;

  /**
   * With fewer rows for each predictor, residuals given all would inflate z-scores by over 2.5%.
   */
  private static final int MIN_ROWS_PER_PREDICTOR = 20;

  private final NetworkEstimator estimator;
  private final FitSettings settings;
  private final Panel panel;
  private final Panel.Deviations within;
  private final TemporalNetwork temporal;
  private final double[][] innovations;
  private final Dataset innovationData;
  private final AuxiliaryNetwork contemporaneous;

  /** Estimates the temporal and the contemporaneous network. */
  public MultilevelVar(
      Dataset data, FitSettings settings, NetworkEstimator estimator, Engine engine) {
    this.estimator = estimator;
    this.settings = settings.withOutliers(OutlierPolicy.KEEP).withFactors(FactorPolicy.NONE);
    panel = new Panel(data, settings, engine);
    within = panel.computeWithinDeviations();
    temporal = TemporalNetwork.estimate(panel, within, this.settings, estimator);
    innovations = computeInnovations(within, temporal);
    List<StatisticColumn> columns =
        StatisticColumn.replaceValues(panel.getPresentColumns(), innovations);
    List<Block> blocks = AuxiliaryNetwork.createBlocks(data.graph(), columns, panel::toVariable);
    innovationData =
        AuxiliaryNetwork.createDataset(blocks, columns, within.weights(), panel.getClusters());
    contemporaneous = estimateContemporaneous(blocks, columns);
  }

  /**
   * The estimate of the block-directed model, with this autoregression's edges as its own. A pair
   * within a higher-order term keeps the model's edge, whose weight that term moderates.
   */
  public NetworkEstimate replaceEdges(NetworkEstimate conditional, List<HigherOrderTerm> terms) {
    List<Edge> edges = new ArrayList<>(getTemporalEdges());
    edges.addAll(contemporaneous.mergeEdges(contemporaneous.estimate().edges()));
    Predicate<Edge> isModerated = edge -> terms.stream().anyMatch(term -> term.contains(edge));
    edges.removeIf(isModerated);
    conditional.edges().stream().filter(isModerated).forEach(edges::add);
    List<Diagnostic> diagnostics = new ArrayList<>(conditional.diagnostics());
    diagnostics.removeIf(diagnostic -> diagnostic.kind() == Diagnostic.Kind.EMPTY_GRAPH);
    contemporaneous.estimate().diagnostics().stream()
        .filter(diagnostic -> edges.isEmpty() && diagnostic.kind() == Diagnostic.Kind.EMPTY_GRAPH)
        .forEach(diagnostics::add);
    diagnoseWaves().ifPresent(diagnostics::add);
    return new NetworkEstimate(
        conditional.conditionals(),
        AuxiliaryNetwork.sortByStrength(edges),
        tabulatePairs(),
        describeSelection(),
        conditional.curves(),
        conditional.outliers(),
        diagnostics);
  }

  /** The hidden factors that were removed from the deviations. */
  public List<HiddenFactor> getFactors() {
    return panel.getFactors();
  }

  /** The residuals, in the blocks of their variables. */
  public Dataset getInnovationData() {
    return innovationData;
  }

  /** One row for each person, if there is a between-person network. */
  public Optional<Dataset> findPersonLevelData() {
    return Optional.ofNullable(panel.getData().clusters().lagIndex().personLevelData());
  }

  /** The between-person network and each person's temporal weights, if people have baselines. */
  public PersonDifferences estimatePersonDifferences() {
    LagIndex index = panel.getData().clusters().lagIndex();
    Dataset people = index.personLevelData();
    List<PersonWeights> weights =
        RandomSlopes.estimate(panel, within, innovations, getTemporalEdges());
    if (people == null) {
      return new PersonDifferences(
          false, List.of(), List.of(), List.of(), index.personIds(), weights);
    }
    double[][] noise =
        MeanReliability.computeNoise(
            temporal.slopes(),
            LeastSquares.computeCovariance(innovations, within.weights().values()),
            index.rowsPerPerson());
    List<String> names = panel.getPresentColumns().stream().map(StatisticColumn::name).toList();
    AuxiliaryNetwork between =
        AuxiliaryNetwork.of(
            estimator.estimate(
                MeanReliability.correct(people, names, noise),
                settings.withConstraints(EdgeConstraints.NONE).withCurves(CurvePolicy.NONE)),
            panel.getPresentColumns());
    return new PersonDifferences(
        true,
        between.mergeEdges(between.estimate().edges()),
        between.mergePairs(between.estimate().pairs().rows()),
        people.graph().blocks().stream()
            .filter(block -> !block.covariates())
            .flatMap(block -> block.variables().stream())
            .filter(variable -> !names.contains(variable.name()))
            .toList(),
        index.personIds(),
        weights);
  }

  /**
   * The residuals of the selected edges. Where edges may have been missed, least squares on the
   * whole past does less harm: its bias is then small beside the sampling error.
   */
  private static double[][] computeInnovations(Panel.Deviations rows, TemporalNetwork temporal) {
    double[] weights = rows.weights().values();
    double[][] slopes =
        DETECTABLE_Z_SCORE * temporal.standardError() > TYPICAL_STRENGTH
                && rows.weights().sampleSize() >= MIN_ROWS_PER_PREDICTOR * rows.past().length
            ? LeastSquares.mapColumns(
                rows.present(), new LeastSquares(rows.past(), weights)::fitSlopes)
            : temporal.slopes();
    double[][] residuals = new double[slopes.length][];
    Arrays.setAll(
        residuals,
        j ->
            FixedEffects.removeRoundingError(
                LeastSquares.computeResiduals(rows.present()[j], rows.past(), slopes[j]),
                rows.present()[j],
                weights));
    return residuals;
  }

  /** The residuals still hold the temporal curves, so the curves' arguments are covariates. */
  private AuxiliaryNetwork estimateContemporaneous(
      List<Block> blocks, List<StatisticColumn> columns) {
    List<StatisticColumn> arguments =
        StatisticColumn.replaceValues(panel.getPastColumns(), within.past()).stream()
            .filter(column -> temporal.curveArguments().contains(column.name()))
            .toList();
    List<Block> adjusted = new ArrayList<>(blocks);
    if (!arguments.isEmpty()) {
      String name = innovationData.graph().createUniqueBlockName("past");
      adjusted.replaceAll(block ->
          block.withParents(Stream.concat(Stream.of(name), block.parents().stream()).toList()));
      adjusted.addFirst(
          new Block(name, List.of(), arguments.stream().map(panel::toVariable).toList(), true));
    }
    Dataset data =
        AuxiliaryNetwork.createDataset(
            adjusted,
            Stream.concat(arguments.stream(), columns.stream()).toList(),
            within.weights(),
            panel.getClusters());
    EdgeConstraints constraints = settings.constraints();
    EdgeConstraints expanded =
        new EdgeConstraints(
            AuxiliaryNetwork.expandPairs(constraints.required(), columns, columns),
            AuxiliaryNetwork.expandPairs(constraints.forbidden(), columns, columns));
    return AuxiliaryNetwork.of(
        estimator.estimate(data, settings.withConstraints(expanded)), columns);
  }

  private PairTable tabulatePairs() {
    PairTable table = contemporaneous.estimate().pairs();
    List<PairEvidence> rows = new ArrayList<>(contemporaneous.mergePairs(table.rows()));
    rows.addAll(isConfoundedWithPeople() ? List.of() : temporal.pairs());
    rows.sort(Comparator.comparingDouble(row -> Double.isNaN(row.pValue()) ? -1 : row.pValue()));
    return new PairTable(rows, rows.size(), table.settings());
  }

  private List<Edge> getTemporalEdges() {
    return isConfoundedWithPeople() ? List.of() : temporal.edges();
  }

  private boolean isConfoundedWithPeople() {
    return panel.getClusters().countClusters() > 1 && !panel.getClusters().hasBaselines();
  }

  private Optional<Diagnostic> diagnoseWaves() {
    if (isConfoundedWithPeople()) {
      return Optional.of(
          Diagnostic.of(
              Diagnostic.Kind.TOO_FEW_WAVES,
              "There is no temporal network: most people have one predicted row,"
                  + " which cannot tell a lasting difference from an effect of the past. To count"
                  + " both as edges, give each wave its own columns and its own %s.",
              Setting.BLOCK));
    }
    double detectable = DETECTABLE_Z_SCORE * temporal.standardError();
    return detectable > MAX_PLAUSIBLE_STRENGTH
        ? Optional.of(
            Diagnostic.of(
                Diagnostic.Kind.TOO_FEW_WAVES,
                "There are too few waves or people: temporal edges below a strength of %.2f would"
                    + " often be missed, so an absent edge is no evidence against an effect.",
                Math.min(1, detectable)))
        : Optional.empty();
  }

  private String describeAdjustments() {
    LagIndex index = panel.getData().clusters().lagIndex();
    return (index.occasions().length == 0 ? "" : " Each occasion's mean was removed.")
        + (index.trends().isEmpty() ? "" : " Smooth trends and cycles in time were removed.")
        + (panel.getClusters().hasBaselines()
            ? " Each person's mean was removed by forward orthogonal deviations, and temporal weights were estimated by two-stage least squares, with deviations from the person's earlier mean as instruments."
            : "");
  }

  private SelectionSummary describeSelection() {
    SelectionSummary summary = contemporaneous.estimate().selection();
    return new SelectionSummary(
        summary.brief(),
        summary.description()
            + " That gave the contemporaneous network, and the others were selected in the same way."
            + describeAdjustments(),
        summary.references(),
        summary.evidence(),
        summary.curves());
  }
}
