package org.bdmrf.benchmarks;

import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import org.bdmrf.mixedmarkov.examples.PaperModels;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;
import org.bdmrf.sampling.Chain;
import org.bdmrf.task.Seeds;

/** The time and the memory for each site of the two-template model, as it grows. */
final class SweepScaling implements Comparison {
  @Override
  public String name() {
    return "scaling";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    bytes(1000); // Loads the classes, whose memory belongs to no site.
    for (int sites = 1000; sites <= 100_000; sites *= 10) {
      double sweeps = GibbsSweeps.perSecond("templates", sites);
      report.figure(sites + " sites: a sweep", 1e9 / sweeps / sites, "ns/site");
      report.figure(
          sites + " sites: the model and a chain", (double) bytes(sites) / sites, "bytes/site");
    }
  }

  private static long bytes(int sites) {
    long before = measureLiveBytes();
    Posterior posterior = PaperModels.twoTemplates(sites).prior();
    Chain chain = SamplingSettings.DEFAULT.sampler().start(posterior, Seeds.stream(Seeds.DEFAULT));
    try {
      chain.sweep();
      return measureLiveBytes() - before;
    } finally {
      Reference.reachabilityFence(chain);
    }
  }

  /** The serial collector compacts fully only on every fourth collection. */
  private static long measureLiveBytes() {
    long minimum = Long.MAX_VALUE;
    for (int i = 0; i < 4; i++) {
      ManagementFactory.getMemoryMXBean().gc();
      minimum =
          Math.min(minimum, ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
    }
    return minimum;
  }
}
