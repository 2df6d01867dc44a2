package org.bdmrf.inference.result;

import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.inference.settings.CurvePolicy;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.OutlierPolicy;
import org.bdmrf.model.Model;
import org.bdmrf.selection.SelectionSummary;

/**
 * What the data say about the network. No step that makes the joint model samplable changes it.
 *
 * @param conditionals the node-conditionals with the weights as estimated. They need not define a
 *     joint distribution, so simulate from {@link Fit#model} instead.
 * @param edges the linked pairs, strongest first; covariates take no part
 * @param pairs the evidence for every possible edge, linked or not
 * @param curves strongest first. The conditionals hold the best straight line in place of each
 * @param outliers the rows that were down-weighted, in ascending order
 */
public record NetworkEstimate(
    Model conditionals,
    List<Edge> edges,
    PairTable pairs,
    SelectionSummary selection,
    List<CurvedLink> curves,
    List<OutlyingRow> outliers,
    List<Diagnostic> diagnostics)
    implements Serializable {
  public NetworkEstimate {
    edges = List.copyOf(edges);
    curves = List.copyOf(curves);
    outliers = List.copyOf(outliers);
    diagnostics = List.copyOf(diagnostics);
  }

  /** The same estimate, with these diagnostics before its own. */
  public NetworkEstimate prependDiagnostics(List<Diagnostic> earlier) {
    return new NetworkEstimate(
        conditionals,
        edges,
        pairs,
        selection,
        curves,
        outliers,
        Stream.concat(earlier.stream(), diagnostics.stream()).toList());
  }

  /**
   * The settings for a refit, which seeks curves and outlying rows only if this estimate has some.
   */
  public FitSettings omitEmptySearches(FitSettings settings) {
    boolean hasCurves = !curves.isEmpty() || edges.stream().anyMatch(Edge::curved);
    return settings
        .withCurves(hasCurves ? settings.curves() : CurvePolicy.NONE)
        .withOutliers(outliers.isEmpty() ? OutlierPolicy.KEEP : settings.outliers());
  }

  /** The edges, with their strengths before shrinkage. */
  public List<Edge> listUnshrunkEdges() {
    Map<List<String>, Double> strengths = new HashMap<>();
    for (PairEvidence row : pairs.rows()) {
      if (row.verdict() == PairEvidence.Status.PRESENT) {
        strengths.put(List.of(row.from(), row.to()), row.unshrunkStrength());
      }
    }
    return edges.stream()
        .map(edge ->
            edge.withStrength(
                strengths.getOrDefault(List.of(edge.from(), edge.to()), edge.strength())))
        .toList();
  }
}
