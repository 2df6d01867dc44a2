package org.bdmrf.inference.autoregression;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.family.Family;
import org.bdmrf.family.QuadraticFamily;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.result.PairTable;
import org.bdmrf.inference.settings.CurvePolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Block;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.RowWeights;
import org.bdmrf.model.Term;
import org.bdmrf.numerics.Vectors;

/**
 * Each variable's regression on the past alone, by two-stage least squares.
 *
 * <p>The past X is projected on the panel's instruments, which gives P. A response y becomes y - (X
 * - P) β, for its two-stage slopes β. Least squares on P then has the slopes and the sandwich
 * variance of the two-stage estimator, so any selector and its tests apply unchanged.
 *
 * @param slopes the selected coefficients, by present column and then by past column
 * @param standardError that of a typical strength
 * @param curveArguments the past columns that have a curved effect
 */
record TemporalNetwork(
    List<Edge> edges,
    List<PairEvidence> pairs,
    double[][] slopes,
    double standardError,
    Set<String> curveArguments) {
  /** The one-sided critical value at 5%, with which a strength is shown to be negligible. */
  private static final double EQUIVALENCE_Z_SCORE = 1.645;

  static TemporalNetwork estimate(
      Panel panel, Panel.Deviations within, FitSettings settings, NetworkEstimator estimator) {
    Panel.Deviations rows = panel.computePartialDeviations();
    double[] weights = rows.weights().values();
    LeastSquares firstStage = new LeastSquares(panel.computeInstruments(), weights);
    double[][] remainders = LeastSquares.mapColumns(rows.past(), firstStage::computeResiduals);
    double[][] projected = new double[remainders.length][];
    Arrays.setAll(projected, k -> Vectors.subtract(rows.past()[k], remainders[k]));
    LeastSquares secondStage = new LeastSquares(projected, weights);
    double[][] responses =
        LeastSquares.mapColumns(
            rows.present(),
            y -> LeastSquares.computeResiduals(y, remainders, secondStage.fitSlopes(y)));
    // The responses keep a part of each person's level, with which a spline of an instrument is
    // correlated.
    AuxiliaryNetwork network =
        select(
            panel,
            projected,
            responses,
            panel.getClusters().hasBaselines() ? settings.withCurves(CurvePolicy.NONE) : settings,
            estimator);

    double[] pastScales = computeScales(within.past(), within.weights(), projected, rows.weights());
    double[] presentScales =
        computeScales(responses, rows.weights(), within.present(), within.weights());
    List<String> pastNames = panel.getPastColumns().stream().map(StatisticColumn::name).toList();
    List<String> names = panel.getPresentColumns().stream().map(StatisticColumn::name).toList();
    Model linear = network.estimate().conditionals();
    double[][] slopes = new double[names.size()][pastNames.size()];
    for (Term term : linear.terms()) {
      String response = term.members().getLast().variable();
      Family family = linear.graph().variable(linear.graph().indexOf(response)).family();
      slopes[names.indexOf(response)][pastNames.indexOf(term.members().getFirst().variable())] =
          term.weight() * ((QuadraticFamily) family).variance();
    }
    List<Edge> edges = new ArrayList<>();
    for (Edge edge : network.estimate().edges()) {
      int from = pastNames.indexOf(edge.from());
      int to = names.indexOf(edge.to());

      double strength = rescale(edge.strength(), pastScales[from] * presentScales[to]);
      edges.add(
          new Edge(
              edge.from(),
              edge.to(),
              true,
              slopes[to][from],
              strength,
              edge.signed(),
              edge.evidence(),
              edge.curved()));
    }
    PairTable table = network.estimate().pairs();
    List<PairEvidence> pairs =
        table.rows().stream()
            .map(pair ->
                rescale(
                    pair,
                    pastScales[pastNames.indexOf(pair.from())]
                        * presentScales[names.indexOf(pair.to())],
                    table.settings().negligibleStrength()))
            .toList();
    double scale = computeMedian(pastScales) * computeMedian(presentScales);
    return new TemporalNetwork(
        network.mergeEdges(edges),
        network.mergePairs(pairs),
        slopes,
        scale / Math.sqrt(rows.weights().sampleSize()),
        edges.stream().filter(Edge::curved).map(Edge::from).collect(Collectors.toSet()));
  }

  private static AuxiliaryNetwork select(
      Panel panel,
      double[][] predictors,
      double[][] responses,
      FitSettings settings,
      NetworkEstimator estimator) {
    EdgeConstraints constraints = settings.constraints();
    List<StatisticColumn> past = StatisticColumn.replaceValues(panel.getPastColumns(), predictors);
    List<StatisticColumn> present =
        StatisticColumn.replaceValues(panel.getPresentColumns(), responses);
    List<StatisticColumn> columns = Stream.concat(past.stream(), present.stream()).toList();
    List<Block> blocks =
        List.of(
            new Block(
                "past", List.of(), past.stream().map(panel::toVariable).toList(), false, true),
            new Block(
                "present", List.of("past"), present.stream().map(panel::toVariable).toList()));
    Set<EdgeConstraints.Pair> forbidden =
        AuxiliaryNetwork.selectPairs(present, present, (_, _) -> true);
    forbidden.addAll(AuxiliaryNetwork.expandPairs(constraints.forbidden(), past, present));
    Dataset data =
        AuxiliaryNetwork.createDataset(
            blocks, columns, panel.getData().weights(), panel.getClusters());
    Set<EdgeConstraints.Pair> required =
        AuxiliaryNetwork.expandPairs(constraints.required(), past, present);
    return AuxiliaryNetwork.of(
        estimator.estimate(
            data, settings.withConstraints(new EdgeConstraints(required, forbidden))),
        columns);
  }

  /** The ratios of the standard deviations of two matrices' columns. */
  private static double[] computeScales(
      double[][] first, RowWeights firstWeights, double[][] second, RowWeights secondWeights) {
    double[] scales = new double[first.length];
    Arrays.setAll(
        scales,
        k ->
            Math.sqrt(
                computeVariance(first[k], firstWeights)
                    / computeVariance(second[k], secondWeights)));
    return scales;
  }

  private static double computeVariance(double[] column, RowWeights weights) {
    return LeastSquares.sumProducts(column, column, weights.values())
        / Arrays.stream(weights.values()).sum();
  }

  private static double computeMedian(double[] values) {
    double[] sorted = Arrays.stream(values).filter(Double::isFinite).sorted().toArray();
    return sorted.length == 0 ? Double.NaN : sorted[sorted.length / 2];
  }

  private static PairEvidence rescale(PairEvidence pair, double scale, double negligibleStrength) {
    double unshrunk = rescale(pair.unshrunkStrength(), scale);
    double error = rescale(pair.standardError(), scale);
    boolean isUndecided =
        pair.verdict() == PairEvidence.Status.ABSENT
            && Math.abs(unshrunk) + EQUIVALENCE_Z_SCORE * error >= negligibleStrength;
    return new PairEvidence(
        pair.from(),
        pair.to(),
        rescale(pair.strength(), scale),
        unshrunk,
        error,
        pair.pValue(),
        pair.qValue(),
        isUndecided ? PairEvidence.Status.UNDECIDED : pair.verdict());
  }

  /** A partial correlation once its standardized slope is multiplied by {@code scale}. */
  private static double rescale(double strength, double scale) {
    return strength * scale / Math.sqrt(1 + strength * strength * (scale * scale - 1));
  }
}
