package org.bdmrf.inference.bootstrap;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToDoubleFunction;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.replication.Degeneracy;
import org.bdmrf.inference.replication.Replicate;
import org.bdmrf.inference.resampling.SamplingUnits;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.numerics.Vectors;

/** What the bootstrap says of a network. An edge that a replicate does not select is zero there. */
public final class Uncertainty {
  private static final int MIN_REPLICATES_FOR_INTERVALS = 200;

  private final Analysis analysis;
  private final BootstrapSettings settings;
  private final int clusterCount;
  private final List<Replicate> replicates;
  private final List<Measure> measures;
  private final List<Stability> stabilities;
  private final Degeneracy replicateDegeneracy = new Degeneracy();
  private final Degeneracy subsampleDegeneracy;
  private final Map<Long, Integer> selectionCounts = new TreeMap<>();
  private final Map<Long, Double> unshrunkStrengths = new HashMap<>();
  private final Map<Long, double[]> strengthsByPair = new ConcurrentHashMap<>();
  private final Map<List<Integer>, double[]> centralitiesByMeasureAndNode =
      new ConcurrentHashMap<>();
  private final boolean isOneStep;

  /** A pair that the fit does not link, and the fraction of the replicates that do. */
  public record Unselected(String from, String to, double inclusion) {}

  Uncertainty(
      Analysis analysis,
      BootstrapSettings settings,
      boolean isOneStep,
      int clusterCount,
      List<Replicate> all,
      List<Stability> stabilities,
      Degeneracy subsampleDegeneracy) {
    this.analysis = analysis;
    this.settings = settings;
    this.isOneStep = isOneStep;
    this.clusterCount = clusterCount;
    this.stabilities = stabilities;
    this.subsampleDegeneracy = subsampleDegeneracy;
    measures = analysis.measures();
    analysis
        .fit()
        .estimate()
        .listUnshrunkEdges()
        .forEach(edge -> unshrunkStrengths.put(pair(edge), edge.strength()));
    all.forEach(replicateDegeneracy::add);
    replicates = all.stream().filter(replicate -> !replicate.failed()).toList();
    for (Replicate replicate : replicates) {
      Arrays.stream(replicate.pairs())
          .forEach(pair -> selectionCounts.merge(pair, 1, Integer::sum));
    }
  }

  public Analysis analysis() {
    return analysis;
  }

  public BootstrapSettings settings() {
    return settings;
  }

  /** Whether each replicate took one Newton step from the table's fit, and was no full refit. */
  public boolean isOneStep() {
    return isOneStep;
  }

  /** What was resampled: "clusters" or "rows". */
  public String units() {
    return clusterCount >= SamplingUnits.MIN_CLUSTER_COUNT ? "clusters" : "rows";
  }

  public Interval weight(Edge edge) {
    long pair = pair(edge);
    return computeInterval(
        edge, edge.weight(), mapReplicates(replicate -> replicate.getWeight(pair)));
  }

  /** The shrunk strength, with the interval of the unshrunk one. */
  public Interval strength(Edge edge) {
    long pair = pair(edge);
    return computeInterval(
            edge, unshrunkStrengths.getOrDefault(pair, edge.strength()), listStrengths(edge))
        .withEstimate(edge.strength());
  }

  /** The fraction of the replicates that select the edge. */
  public double inclusion(Edge edge) {
    return (double) selectionCounts.getOrDefault(pair(edge), 0) / replicates.size();
  }

  /**
   * The pairs outside the network that at least this fraction of replicates link, most frequent
   * first.
   */
  public List<Unselected> findUnselected(double minInclusion) {
    Map<Long, Integer> others = new TreeMap<>(selectionCounts);
    analysis.network().edges().forEach(edge -> others.remove(pair(edge)));
    List<String> names = analysis.network().names();
    return others.entrySet().stream()
        .map(entry ->
            new Unselected(
                names.get(Replicate.decodeEarlier(entry.getKey())),
                names.get(Replicate.decodeLater(entry.getKey())),
                (double) entry.getValue() / replicates.size()))
        .filter(pair -> pair.inclusion() >= minInclusion)
        .sorted(Comparator.comparingDouble(pair -> -pair.inclusion()))
        .toList();
  }

  /** The first edge's strength less the second's. They differ at 5% if it excludes zero. */
  public Interval difference(Edge first, Edge second) {
    return Interval.ofPercentiles(
        first.strength() - second.strength(),
        Vectors.subtract(listStrengths(first), listStrengths(second)));
  }

  /** The first node's centrality less the second's, on one of the analysis's measures. */
  public Interval difference(Measure measure, String first, String second) {
    int index = measures.indexOf(measure);
    if (index < 0) {
      throw new InputException("%s needs a network of several blocks.", measure.column());
    }
    int one = analysis.network().indexOf(first);
    int other = analysis.network().indexOf(second);
    double[] values = analysis.centrality().values(measure);
    return Interval.ofPercentiles(
        values[one] - values[other],
        Vectors.subtract(listCentralities(index, one), listCentralities(index, other)));
  }

  /** One for each measure on which the nodes differ; none if no cases were dropped. */
  public List<Stability> stabilities() {
    return stabilities;
  }

  /** How many replicates lost a level or a variable, or could not be fitted. */
  public int degenerateReplicates() {
    return replicateDegeneracy.getDegenerateCount();
  }

  /** Degenerate resamples, and limits of the intervals. */
  public List<Diagnostic> diagnostics() {
    List<Diagnostic> diagnostics = new ArrayList<>(replicateDegeneracy.diagnose("replicates"));
    diagnostics.addAll(subsampleDegeneracy.diagnose("case-dropping subsamples"));
    if (clusterCount > 1 && clusterCount < SamplingUnits.MIN_CLUSTER_COUNT) {
      diagnostics.add(
          Diagnostic.of(
              Diagnostic.Kind.RESAMPLING_LIMITATION,
              "%d clusters are too few to resample, so rows were. The intervals hold for these clusters and not for others.",
              clusterCount));
    }
    if (replicates.size() < MIN_REPLICATES_FOR_INTERVALS) {
      diagnostics.add(
          Diagnostic.of(
              Diagnostic.Kind.RESAMPLING_LIMITATION,
              "%d replicates give only rough intervals and CS coefficients; report from 1000.",
              replicates.size()));
    }
    return diagnostics;
  }

  private static Interval computeInterval(Edge edge, double estimate, double[] values) {
    return edge.signed()
        ? Interval.ofPercentiles(estimate, values)
        : Interval.ofBiasCorrectedPercentiles(estimate, values);
  }

  private long pair(Edge edge) {
    Network network = analysis.network();
    return Replicate.pair(network.indexOf(edge.from()), network.indexOf(edge.to()));
  }

  /** Cached, since each edge is compared with many others. */
  private double[] listStrengths(Edge edge) {
    return strengthsByPair.computeIfAbsent(
        pair(edge), pair -> mapReplicates(replicate -> replicate.getStrength(pair)));
  }

  private double[] listCentralities(int measure, int node) {
    return centralitiesByMeasureAndNode.computeIfAbsent(
        List.of(measure, node),
        _ -> mapReplicates(replicate -> replicate.centralities().get(measure)[node]));
  }

  private double[] mapReplicates(ToDoubleFunction<Replicate> value) {
    return replicates.stream().mapToDouble(value).toArray();
  }
}
