package org.bdmrf.benchmarks;

import java.util.Map;
import org.bdmrf.mixedmarkov.examples.PaperModels;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.MixedMarkovModelBuilder;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.sampling.Chain;
import org.bdmrf.task.Seeds;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.runner.RunnerException;

/** One sweep of the default sampler, block moves included, and the counting of its states. */
@State(Scope.Thread)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters and calls the set-up.
public class GibbsSweeps {
  static final double COUPLING = 0.3;

  @Param("templates")
  public String model;

  @Param("1000")
  public int sites;

  private Chain chain;
  private int[] offsets;
  private int[] counts;

  static double perSecond(String model, int sites) throws RunnerException {
    return Jmh.callsPerSecond(
        GibbsSweeps.class, Map.of("model", model, "sites", Integer.toString(sites)));
  }

  @Setup
  public void start() {
    MixedMarkovModel built =
        model.equals("ising") ? ising((int) Math.sqrt(sites)) : PaperModels.twoTemplates(sites);
    chain = SamplingSettings.DEFAULT.sampler().start(built.prior(), Seeds.stream(Seeds.DEFAULT));
    offsets = new int[built.variables().size()];
    int states = 0;
    for (int variable = 0; variable < offsets.length; variable++) {
      offsets[variable] = states;
      states += built.size(variable);
    }
    counts = new int[states];
  }

  @Benchmark
  public int[] sweepAndCount() {
    chain.sweep();
    for (int variable = 0; variable < offsets.length; variable++) {
      counts[offsets[variable] + (int) chain.value(variable)]++;
    }
    return counts;
  }

  private static MixedMarkovModel ising(int side) {
    double[] table = {
      Math.exp(COUPLING), Math.exp(-COUPLING), Math.exp(-COUPLING), Math.exp(COUPLING)
    };
    MixedMarkovModelBuilder grid = MixedMarkovModel.builder();
    for (int site = 0; site < side * side; site++) {
      grid.regular("x" + site, "-1", "1");
      if (site % side > 0) {
        grid.clique("x" + (site - 1), "x" + site).weights(table);
      }
      if (site >= side) {
        grid.clique("x" + (site - side), "x" + site).weights(table);
      }
    }
    return grid.build();
  }
}
