package org.bdmrf.testkit;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;
import org.bdmrf.estimation.EdgeConstraints;
import org.bdmrf.family.Family;
import org.bdmrf.family.FamilyOptions;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.NetworkEstimate;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.selection.SelectionSummary;
import org.bdmrf.selection.SelectorOptions;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.junit.jupiter.api.Test;

/** What every graph selector must satisfy, whatever its criterion. */
public abstract class GraphSelectorContract {
  /** For subclasses. */
  protected GraphSelectorContract() {}

  protected abstract GraphSelector selector();

  /** The families to try. Override it if the selector takes only some. */
  protected List<Family> families() {
    Plugins plugins = Plugins.load();
    return List.of(
        plugins.family("gaussian").create(FamilyOptions.NONE),
        plugins.family("bernoulli").create(FamilyOptions.NONE),
        plugins.family("categorical").create(FamilyOptions.NONE.with("levels", 3)));
  }

  @Test
  public void theTrueEdgesAreTheStrongestSelected() {
    for (Family family : families()) {
      List<String> edges = listEdges(estimate(ChainData.of(family), EdgeConstraints.NONE));
      assertEquals(
          Set.of("a0a1", "a1b0", "b0b1", "b1b2"),
          Set.copyOf(edges.subList(0, Math.min(4, edges.size()))),
          family.name() + ": selected " + edges);
    }
  }

  @Test
  public void obeysRequiredAndForbiddenEdges() {
    EdgeConstraints constraints = EdgeConstraints.NONE.require("a0", "b2").forbid("b0", "b1");
    List<String> edges = listEdges(estimate(createData(), constraints));
    assertTrue(edges.contains("a0b2"), "The required edge a0b2 is missing from " + edges);
    assertFalse(edges.contains("b0b1"), "The forbidden edge b0b1 is in " + edges);
  }

  /** Bootstrap replicates, folds and groups reach a selector as row weights. */
  @Test
  public void ignoresRowsOfWeightZero() {
    Dataset data = createData();
    int excludedCount = data.rows() / 2;
    int[] copies =
        IntStream.range(0, data.rows()).map(row -> row < excludedCount ? 0 : 1).toArray();
    Dataset weighted = data.withWeights(data.weights().times(copies));
    double[] altered = data.values().getLast().clone();
    System.arraycopy(data.values().getFirst(), 0, altered, 0, excludedCount);
    assertEquals(
        estimate(weighted, EdgeConstraints.NONE).edges(),
        estimate(replaceLastColumn(weighted, altered), EdgeConstraints.NONE).edges());
  }

  /** A rare level can vanish from a resample, whose design then has no column for the variable. */
  @Test
  public void acceptsAConstantVariable() {
    Dataset data = createData();
    double[] constant =
        IntStream.range(0, data.rows()).mapToDouble(_ -> data.values().getLast()[0]).toArray();
    List<String> edges =
        listEdges(estimate(replaceLastColumn(data, constant), EdgeConstraints.NONE));
    assertTrue(edges.contains("b0b1") && !edges.contains("b1b2"), "Selected " + edges);
  }

  /** A serialized copy runs on several threads, as on a cluster. */
  @Test
  public void theResultDependsOnTheRequestAlone() {
    GraphSelector copy = ContractAssertions.serializedCopy(selector(), GraphSelector.class);
    Dataset data = createData();
    assertEquals(
        estimate(data, EdgeConstraints.NONE).edges(),
        estimate(data, FitSettings.DEFAULT.withSelection(copy), new LocalEngine(3, Progress.NONE))
            .edges());
  }

  @Test
  public void describesItselfAndItsEvidence() {
    ContractAssertions.assertWellNamed(selector());
    NetworkEstimate estimate = estimate(createData(), EdgeConstraints.NONE);
    SelectionSummary summary = estimate.selection();
    assertTrue(
        summary.description().endsWith("."),
        "The description must be whole sentences: " + summary.description());
    assertEquals(
        estimate.edges().stream().allMatch(edge -> Double.isNaN(edge.evidence())),
        summary.evidence().isEmpty(),
        "The summary must name the evidence if, and only if, edges have some");
  }

  @Test
  public void rejectsAnUnknownOption() {
    SelectorOptions options = new SelectorOptions(Map.of("no-such-option", "1"));
    assertThrows(InputException.class, () -> selector().withOptions(options));
  }

  private Dataset createData() {
    return ChainData.of(families().getFirst());
  }

  private NetworkEstimate estimate(Dataset data, EdgeConstraints constraints) {
    return estimate(
        data,
        FitSettings.DEFAULT.withSelection(selector()).withConstraints(constraints),
        Engine.sequential());
  }

  private static NetworkEstimate estimate(Dataset data, FitSettings settings, Engine engine) {
    return assertDoesNotThrow(
        () -> new Learner(Plugins.load().estimator("lasso"), engine).estimate(data, settings));
  }

  private static Dataset replaceLastColumn(Dataset data, double[] column) {
    List<double[]> values = new ArrayList<>(data.values());
    values.set(values.size() - 1, column);
    return new Dataset(data.graph(), values, data.weights(), data.offsets());
  }

  /** Each edge as the names of its ends, strongest first. */
  private static List<String> listEdges(NetworkEstimate estimate) {
    return estimate.edges().stream().map(edge -> edge.from() + edge.to()).toList();
  }
}
