package org.bdmrf.inference.joint;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import org.bdmrf.inference.conditional.Factorization;
import org.bdmrf.inference.conditional.ModelState;
import org.bdmrf.inference.sampling.BlockTarget;
import org.bdmrf.inference.sampling.BlockTarget.Start;
import org.bdmrf.inference.sampling.GibbsPartition;

/**
 * Looks for variables on which chains never meet, so that a simulation would depend on its start.
 * The chains start as a simulation's do, and have met once the ranges that they cover overlap.
 */
final class MixingFailureDetector {
  /** The chains of one trial, which share their parents. */
  private static final int TRIAL_CHAIN_COUNT = 10;

  /** Mixing can depend on the parents, so there is a trial at this many of their rows. */
  private static final int PARENT_ROW_COUNT = 4;

  /** Chains that have not met after this many sweeps are too slow to simulate with. */
  private static final int MAX_SWEEPS = 2048;

  private static final int BURN_IN = 16;

  private final Factorization model;
  private final StateColumns chains;
  private final Runnable sweep;

  /** The features on which the chains of a trial have yet to meet. */
  private final List<RangeOverlap> separated = new ArrayList<>();

  private int sweeps;

  /** The ranges that one feature has covered in the chains of one trial. */
  private record RangeOverlap(int feature, int firstChain, double[] minima, double[] maxima) {
    boolean updateAndTest(StateColumns chains) {
      double floor = Double.NEGATIVE_INFINITY;
      double ceiling = Double.POSITIVE_INFINITY;
      for (int i = 0; i < TRIAL_CHAIN_COUNT; i++) {
        double value = chains.getColumn(feature)[firstChain + i];
        minima[i] = Math.min(minima[i], value);
        maxima[i] = Math.max(maxima[i], value);
        floor = Math.max(floor, minima[i]);
        ceiling = Math.min(ceiling, maxima[i]);
      }
      return floor <= ceiling;
    }
  }

  /** The first chain of a trial starts from a row, and all keep that row's parents. */
  MixingFailureDetector(
      ColumnSampler sampler, BlockComponent component, ComponentData data, RandomGenerator random) {
    model = sampler.model();
    int trialCount = component.parentCount() == 0 ? 1 : PARENT_ROW_COUNT;
    chains = new StateColumns(sampler.layout(), data.drawRows(trialCount, TRIAL_CHAIN_COUNT));
    for (int chain = 0; chain < chains.size(); chain++) {
      if (chain % TRIAL_CHAIN_COUNT > 0) {
        disperse(chain, sampler.partition(), random);
      } else {
        for (int variable : component.adjustable()) {
          addRanges(variable, chain);
        }
      }
    }
    Arrays.stream(component.ownVariables()).forEach(chains::updateFeatures);
    sweep = sampler.open(chains, random);
  }

  /** The most sweeps that one trial takes. */
  static int getMaxSweepCount() {
    return MAX_SWEEPS * TRIAL_CHAIN_COUNT;
  }

  /** The variables on which the chains are still apart after the longest run. */
  BitSet findUnmixedVariables() {
    while (sweeps < MAX_SWEEPS && !separated.isEmpty()) {
      sweep.run();
      if (++sweeps > BURN_IN) {
        separated.removeIf(ranges -> ranges.updateAndTest(chains));
      }
    }
    BitSet unmixed = new BitSet();
    separated.forEach(ranges -> unmixed.set(model.variableOf(ranges.feature())));
    return unmixed;
  }

  /** How many sweeps all chains together have taken. */
  int countSweeps() {
    return sweeps * chains.size();
  }

  private void addRanges(int variable, int firstChain) {
    for (int k = 0; k < model.family(variable).dimension(); k++) {
      double[] minima = new double[TRIAL_CHAIN_COUNT];
      double[] maxima = new double[TRIAL_CHAIN_COUNT];
      Arrays.fill(minima, Double.POSITIVE_INFINITY);
      Arrays.fill(maxima, Double.NEGATIVE_INFINITY);
      separated.add(new RangeOverlap(model.firstFeature(variable) + k, firstChain, minima, maxima));
    }
  }

  /** Where a chain ends up depends on which variables move first, so the order is random. */
  private void disperse(int chain, GibbsPartition partition, RandomGenerator random) {
    ModelState state = chains.extractState(chain, partition.model());
    Start[] starts = Start.values();
    BlockTarget target = new BlockTarget(partition, state, starts[chain % starts.length]);
    target.disperse(random);
    int[] variables = target.variables();
    for (int i = 0; i < variables.length; i++) {
      partition.model().node(variables[random.nextInt(variables.length)]).update(state, random);
    }
    for (int variable : variables) {
      chains.getValues(variable)[chain] = state.value(variable);
    }
  }
}
