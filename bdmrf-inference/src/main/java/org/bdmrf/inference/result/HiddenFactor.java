package org.bdmrf.inference.result;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * An unobserved cause of many variables of one block.
 *
 * @param adjusted whether the edges are conditional on it; if so, it is a variable of the model
 * @param loadings by variable, its change for one standard deviation of the factor, in its own
 *     standard deviations
 * @param edges from the variables of parent blocks to the factor
 */
public record HiddenFactor(
    String name, String block, boolean adjusted, Map<String, Double> loadings, List<Edge> edges)
    implements Serializable {
  public HiddenFactor {
    loadings = Collections.unmodifiableMap(new LinkedHashMap<>(loadings));
    edges = List.copyOf(edges);
  }

  /** The fraction of its block's variance that the factor explains. */
  public double varianceFraction() {
    return loadings.values().stream().mapToDouble(x -> x * x).average().orElse(0);
  }

  /** The same factor, with those of the edges that end in it. */
  public HiddenFactor withEdges(List<Edge> candidates) {
    List<Edge> incoming =
        candidates.stream().filter(edge -> edge.directed() && edge.to().equals(name)).toList();
    return new HiddenFactor(name, block, adjusted, loadings, incoming);
  }

  /** One sentence for each block of these factors. */
  public static List<String> describe(List<HiddenFactor> factors) {
    return factors.stream()
        .collect(
            Collectors.groupingBy(HiddenFactor::block, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(HiddenFactor::describeBlock)
        .toList();
  }

  private static String describeBlock(List<HiddenFactor> factors) {
    HiddenFactor first = factors.getFirst();
    return String.format(
        Locale.ROOT,
        first.adjusted
            ? "Adjusted for %d hidden factor%s, with %.0f%% of the variance of %d variables."
            : "Found %d common factor%s, with %.0f%% of the variance of %d variables; not adjusted for.",
        factors.size(),
        factors.size() == 1 ? "" : "s",
        100 * factors.stream().mapToDouble(HiddenFactor::varianceFraction).sum(),
        first.loadings.size());
  }
}
