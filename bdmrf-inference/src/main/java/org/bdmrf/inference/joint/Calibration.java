package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Spelling;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.normalizability.Repair;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.Model;
import org.bdmrf.model.Term;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Seeds;

/**
 * Draws must have the data's means, and chains must mix. Node-wise fits match each conditional,
 * which under strong edges can leave the joint means far off, or create a mode where no row lies.
 *
 * <p>Each call matches the moments by correcting intercepts, base measures and weights, and then
 * finds the variables for which that is not enough. A variable's factor caps all its terms within
 * its block. The result is an average of models in which some variables are fixed at their means,
 * so it still normalizes.
 */
final class Calibration {
  /** The approximate number of operations for all chains: ten seconds at most. */
  private static final double OPERATION_BUDGET = 2.5e9;

  /** Six of the longest runs. A small model that needs more gains nothing from them. */
  private static final double MAX_SWEEP_BUDGET =
      6 * CalibrationRun.MAX_SWEEPS * CalibrationRun.MAX_CHAIN_COUNT;

  /** Separates these random streams from the others of a fit. */
  private static final int STREAM_ID = 0xCA11B;

  private final BlockGraph graph;
  private final List<BlockComponent> components;
  private final IntFunction<ComponentCalibrator> calibratorFactory;

  /** The components that are not finished, and the calibrators of those that have started. */
  private final BitSet pending = new BitSet();

  private final Map<Integer, ComponentCalibrator> calibrators = new HashMap<>();
  private final Map<Integer, Correction> corrections = new TreeMap<>();
  private final BitSet unmatched = new BitSet();

  /**
   * Starts from a model that normalizes, with each Gaussian's eta correct at the data's means.
   *
   * @param data over the model's variables in its order, and complete in rows of positive weight
   */
  Calibration(Model model, Dataset data, long seed, Engine engine) {
    graph = model.graph();
    components = BlockComponent.findAll(new Factorization(model), data);
    pending.set(0, components.size());
    double sweepBudget =
        Math.min(
            MAX_SWEEP_BUDGET,
            OPERATION_BUDGET
                / components.stream().mapToDouble(BlockComponent::estimateSweepCost).sum());
    calibratorFactory =
        index ->
            new ComponentCalibrator(
                components.get(index), sweepBudget, Seeds.stream(seed, STREAM_ID, index), engine);
  }

  List<Repair> findRepairs(ShrinkableModel model) {
    if (pending.isEmpty()) {
      return List.of();
    }
    Model whole = model.toModel();
    List<List<Term>> terms = BlockComponent.groupTermsByVariable(whole);
    List<Repair> repairs = new ArrayList<>();
    for (int index : pending.stream().toArray()) {
      BlockComponent component = components.get(index);
      ComponentCalibrator calibrator = calibrators.computeIfAbsent(index, calibratorFactory::apply);
      ComponentCalibrator.Outcome outcome =
          calibrator.iterate(component.extractModel(whole, terms));
      boolean finished = outcome != ComponentCalibrator.Outcome.NEEDS_SHRINKAGE;
      corrections.put(index, calibrator.state().toCorrection());
      for (int variable : component.ownVariables()) {
        int source = component.getSourceIndex(variable);
        double factor = calibrator.state().getFactor(variable);
        if (!finished && factor < 1) {
          repairs.add(
              new Repair(
                  List.of(graph.variable(source).name()),
                  model.findTermsWithinBlock(source),
                  factor));
        }
      }
      for (int variable : component.adjustable()) {
        unmatched.set(
            component.getSourceIndex(variable), outcome != ComponentCalibrator.Outcome.MATCHED);
      }
      if (finished) {
        pending.clear(index);
        calibrators.remove(index);
      }
    }
    return List.copyOf(repairs);
  }

  /** The model with the corrections that match the data. */
  Model applyTo(Model model) {
    Correction total = new Correction();
    corrections.values().forEach(total::addAll);
    return total.applyTo(model);
  }

  Optional<Diagnostic> describeUnmatchedMeans() {
    List<String> names = unmatched.stream().mapToObj(v -> graph.variable(v).name()).toList();
    if (names.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Diagnostic.of(
                Diagnostic.Kind.MEANS_UNMATCHED,
                "Simulated means of %s may differ from the data's: they could not be matched within the sweep budget.",
                Spelling.formatNames(names))
            .withVariables(names));
  }
}
