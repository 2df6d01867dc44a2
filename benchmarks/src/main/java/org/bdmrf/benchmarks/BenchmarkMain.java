package org.bdmrf.benchmarks;

import java.util.List;

/** Runs the benchmarks that the arguments name, or all. */
public final class BenchmarkMain {
  private static final List<Comparison> ALL =
      List.of(
          // One to a line.
          new GlmnetComparison(),
          new RPackageComparison(),
          new PublicTables(),
          new FamilyTimes(),
          new AwkwardTables(),
          new CommandTimes(),
          new LargeFits(),
          new DiaryTimes(),
          new ClientTimes(),
          FalseEdges.onModelTables(),
          FalseEdges.onDepartures(),
          new FamilyChoices(),
          new SurvivalCalibration(),
          new IntervalCoverage(),
          new RejectionRates(),
          new DirectionErrors(),
          new PointerTimes(),
          new PointerErrors(),
          new FitRejections(),
          new PointerPrediction(),
          new TemplatesComparison(),
          new IsingComparison(),
          new LatticeComparison(),
          new LibraryComparison(),
          new SweepScaling());

  private BenchmarkMain() {}

  public static void main(String[] arguments) throws Exception {
    List<String> known = ALL.stream().map(Comparison::name).toList();
    List<String> chosen = arguments.length == 0 ? known : List.of(arguments);
    if (!known.containsAll(chosen)) {
      System.err.println("The benchmarks are " + String.join(", ", known) + ".");
      System.exit(2);
    }
    BenchmarkReport report = new BenchmarkReport(System.out);
    for (String name : chosen) {
      report.heading(name);
      ALL.get(known.indexOf(name)).run(report);
    }
  }
}
