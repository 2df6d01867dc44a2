package org.bdmrf.inference.analysis;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.inference.goodness.GoodnessOfFit;
import org.bdmrf.inference.goodness.VariableFit;
import org.bdmrf.inference.network.Centrality;
import org.bdmrf.inference.network.Grouping;
import org.bdmrf.inference.network.Measure;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Variable;
import org.bdmrf.task.Engine;

/**
 * A fit with all that tables, figures and the report say about it.
 *
 * @param groups the grouping for node colors and for bridge centralities
 * @param predictability of the final model on the rows that it was fitted to, by variable; lagged
 *     copies have none
 * @param heldOutPredictability on rows left out of refits, by variable; empty unless supplied
 * @param checks one for each node, in the network's order
 */
public record Analysis(
    Fit fit,
    Network network,
    Grouping groups,
    Grouping communities,
    Centrality centrality,
    Map<String, Double> predictability,
    Map<String, Double> heldOutPredictability,
    List<FitCheck> checks,
    GoodnessOfFit goodnessOfFit,
    SampleSummary sampleSummary) {
  public Analysis {
    predictability = omitLaggedCopies(predictability, sampleSummary);
    heldOutPredictability = omitLaggedCopies(heldOutPredictability, sampleSummary);
    checks = List.copyOf(checks);
  }

  /**
   * Analyses a fit on the data that it was learned from.
   *
   * @param groups the user's group for each variable that has one
   */
  public static Analysis of(Fit fit, Dataset data, Map<String, String> groups, Engine engine) {
    Network network = Network.of(fit);
    Grouping preferred = Grouping.preferred(network, fit.model().graph(), groups);
    Map<String, Double> predictability = new HashMap<>();
    List<FitCheck> checks = new ArrayList<>();
    List<VariableFit> tests = new ArrayList<>();
    for (NodeAssessment assessment :
        NodeAssessment.of(fit.model(), data, network.names(), engine)) {
      predictability.put(assessment.check().variable(), assessment.predictability());
      checks.add(assessment.check());
      tests.add(assessment.test());
    }
    return new Analysis(
        fit,
        network,
        preferred,
        Grouping.communities(network),
        Centrality.of(network, preferred, engine),
        predictability,
        Map.of(),
        checks,
        new GoodnessOfFit(tests),
        SampleSummary.of(data));
  }

  /** The same analysis with out-of-sample predictability, by variable. */
  public Analysis withHeldOut(Map<String, Double> heldOut) {
    return new Analysis(
        fit,
        network,
        groups,
        communities,
        centrality,
        predictability,
        heldOut,
        checks,
        goodnessOfFit,
        sampleSummary);
  }

  /**
   * The nodes' numbers by column name, in the network's order, with NaN where there is none. In and
   * out measures appear where there are several blocks.
   */
  public Map<String, double[]> nodeColumns() {
    Map<String, double[]> columns = new LinkedHashMap<>();
    columns.put("predictability", toNodeArray(predictability));
    if (!heldOutPredictability.isEmpty()) {
      columns.put("held_out_predictability", toNodeArray(heldOutPredictability));
    }
    measures().forEach(measure -> columns.put(measure.column(), centrality.values(measure)));
    List<VariableFit> tests = goodnessOfFit.variables();
    columns.put("fit_p_value", tests.stream().mapToDouble(VariableFit::pValue).toArray());
    columns.put("fit_q_value", goodnessOfFit.computeQValues());
    columns.put("fit_effect_size", tests.stream().mapToDouble(VariableFit::effectSize).toArray());
    return columns;
  }

  /** The centralities that apply to this network. */
  public List<Measure> measures() {
    boolean directional = blocks().labels().size() > 1;
    return Arrays.stream(Measure.values())
        .filter(measure -> directional || !measure.isDirectional())
        .toList();
  }

  /** The network with its strengths before shrinkage, as resamples have them. */
  public Network toUnshrunkNetwork() {
    return new Network(network.names(), fit.estimate().listUnshrunkEdges());
  }

  public Grouping blocks() {
    return Grouping.blocks(network, fit.model().graph());
  }

  /** The nodes as the model's variables, in the network's order. */
  public List<Variable> variables() {
    BlockGraph graph = fit.model().graph();
    return network.names().stream().map(name -> graph.variable(graph.indexOf(name))).toList();
  }

  /** A lagged copy is an input, and the person's baseline that would predict it includes it. */
  private static Map<String, Double> omitLaggedCopies(
      Map<String, Double> scores, SampleSummary sample) {
    Map<String, Double> retained = new HashMap<>(scores);
    sample.clusters().lagIndex().listCopyNames().forEach(retained::remove);
    return Map.copyOf(retained);
  }

  /** The number of nodes that are not lagged copies. */
  public int countVariables() {
    Set<String> copyNames = Set.copyOf(sampleSummary.clusters().lagIndex().listCopyNames());
    return (int) network.names().stream().filter(name -> !copyNames.contains(name)).count();
  }

  private double[] toNodeArray(Map<String, Double> byName) {
    double[] values = new double[network.size()];
    Arrays.setAll(values, node -> byName.getOrDefault(network.names().get(node), Double.NaN));
    return values;
  }
}
