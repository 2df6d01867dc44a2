package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.ConnectedComponents;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.conditional.SupportValues;
import org.bdmrf.inference.exact.GaussianSet;
import org.bdmrf.inference.sampling.GibbsPartition;
import org.bdmrf.model.Model;

/**
 * Gibbs sweeps of a component over many chains at once, grouped as a simulation's are, under
 * parameters that may change after every sweep.
 */
final class ColumnSampler implements ColumnUpdate {
  /** Up to this many values, tabulating a conditional is faster than a draw from the family. */
  private static final int MAX_TABULATED_VALUES = 16;

  private final CalibrationState state;
  private final Model model;
  private final TunableEnergy energy;
  private final List<ColumnUpdate> updates = new ArrayList<>();
  private final Map<Integer, ColumnUpdate> singleUpdates = new LinkedHashMap<>();
  private final int[] variables;

  /** Whether the chains are swept one by one, since some update has no form for columns. */
  private final boolean sweepsRows;

  /** Unless {@link #sweepsRows}, it stays that of the parameters at the start. */
  private GibbsPartition partition;

  /** Starts from the state's parameters. The model has its factors applied, but not those. */
  ColumnSampler(Model model, BlockComponent component, CalibrationState state) {
    this.model = model;
    this.state = state;
    variables = component.ownVariables();
    energy =
        new TunableEnergy(
            component.factorization().withModel(model), variables, state.getStatistics());
    energy.setParameters(state.getParameters());
    partition = createPartition(state.getParameters());
    sweepsRows = !partition.hasOnlyPlainUpdates();
    if (sweepsRows) {
      updates.add((chains, random) -> () -> sweepRows(chains, random));
      return;
    }
    BitSet required =
        ConnectedComponents.findInputs(partition.model(), partition.listSingleVariables());
    for (int[] linked : partition.listGaussianSets()) {
      GaussianSet set = GaussianSet.of(partition.model(), linked).orElseThrow();
      updates.add(new GaussianUpdate(energy, set, required));
    }
    for (int variable : partition.listSingleVariables()) {
      int valueCount = SupportValues.enumerate(energy.model().family(variable)).length;
      singleUpdates.put(
          variable,
          valueCount > 0
                  && (valueCount <= MAX_TABULATED_VALUES
                      || (component.isReweightable(variable)
                          && state.getStatistics().findMarginal(variable) != null))
              ? new FiniteUpdate(energy, variable)
              : new FamilyUpdate(energy, variable));
    }
    updates.addAll(singleUpdates.values());
    for (int[] group : partition.listGroups()) {
      updates.add(new FiniteUpdate(energy, group));
    }
  }

  /** The model whose features the chains hold. */
  Factorization model() {
    return energy.model();
  }

  ColumnLayout layout() {
    return energy.layout();
  }

  GibbsPartition partition() {
    return partition;
  }

  /** The updates of those of the variables that can be drawn separately. */
  List<ColumnUpdate> findUpdates(int[] selected) {
    return Arrays.stream(selected).mapToObj(singleUpdates::get).filter(Objects::nonNull).toList();
  }

  void setParameters(double[] parameters) {
    energy.setParameters(parameters);
    if (sweepsRows) {
      partition = createPartition(parameters);
    }
  }

  @Override
  public Runnable open(StateColumns chains, RandomGenerator random) {
    List<Runnable> runs = updates.stream().map(update -> update.open(chains, random)).toList();
    return () -> runs.forEach(Runnable::run);
  }

  private GibbsPartition createPartition(double[] parameters) {
    Model corrected = state.getStatistics().toCorrection(parameters).applyTo(model);
    return new GibbsPartition(new Factorization(corrected), variables);
  }

  private void sweepRows(StateColumns chains, RandomGenerator random) {
    for (int chain = 0; chain < chains.size(); chain++) {
      ModelState row = chains.extractState(chain, partition.model());
      partition.sweep(row, random);
      for (int variable : variables) {
        chains.getValues(variable)[chain] = row.value(variable);
      }
    }
    for (int variable : variables) {
      chains.updateFeatures(variable);
    }
  }
}
