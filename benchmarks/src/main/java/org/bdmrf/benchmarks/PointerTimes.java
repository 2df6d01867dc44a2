package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.benchmarks.RegulatedGenes.Mechanism;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.settings.FitSettings;

/** Learns pointers for 300 genes over 50 candidates and 1,000 rows, in a cold JVM. */
final class PointerTimes implements Comparison {
  @Override
  public String name() {
    return "pointers";
  }

  @Override
  public void run(BenchmarkReport report) {
    RegulatedGenes genes =
        RegulatedGenes.draw(List.of(Mechanism.POINTER, Mechanism.POINTER_COUNTS), 300, 50, 1000, 1);
    Learner learner = new Learner();
    List<Fit> fits = new ArrayList<>();
    report.figure(
        "Fit with pointers",
        Stopwatch.once(
            () -> fits.add(learner.fit(genes.data(), genes.candidates(), FitSettings.DEFAULT))),
        "s");
    report.figure("Additive fit, warm", Stopwatch.once(() -> learner.fit(genes.data())), "s");
    report.figure("Pointers found, of 300", fits.getFirst().model().pointers().size(), "");
    report.figure(
        "False targets",
        100
            * PointerErrors.computeFalseFraction(
                genes, PointerErrors.listTargetPairs(fits.getFirst())),
        "%");
  }
}
