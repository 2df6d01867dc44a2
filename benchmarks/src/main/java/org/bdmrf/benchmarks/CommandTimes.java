package org.bdmrf.benchmarks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.app.Bdmrf;
import org.bdmrf.app.BlockModel;
import org.bdmrf.app.ComparisonRequest;
import org.bdmrf.app.DataSource;
import org.bdmrf.app.FitRequest;
import org.bdmrf.benchmarks.PlantedNetwork.Kind;
import org.bdmrf.benchmarks.PlantedNetwork.Shape;
import org.bdmrf.data.Table;
import org.bdmrf.inference.bootstrap.BootstrapSettings;
import org.bdmrf.inference.power.PowerSettings;
import org.bdmrf.inference.settings.PathSettings;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.io.model.ModelWriter;

/** Each command on a table, and its Java call, at a small, a usual and ten times the usual size. */
final class CommandTimes implements Comparison {
  private static final List<Kind> KINDS =
      List.of(Kind.BINARY, Kind.CATEGORICAL, Kind.GAUSSIAN, Kind.TRUNCATED);
  private static final int RESAMPLE_COUNT = 100;
  private static final int STUDY_COUNT = 10;
  private static final String GROUP = "b0_0";

  private record Size(String name, int blockSize, int rowCount) {}

  private record Job(String arguments, Runnable call) {}

  private static final List<Size> SIZES =
      List.of(
          new Size("small", 3, 300), new Size("usual", 8, 2000), new Size("ten times", 20, 8000));

  @Override
  public String name() {
    return "commands";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    for (Size size : SIZES) {
      PlantedNetwork network = PlantedNetwork.of(KINDS, size.blockSize(), Shape.RANDOM, 0.13, 1);
      Table table = network.draw(size.rowCount(), 1);
      Map<String, String> files = new HashMap<>(Launcher.files(table));
      files.put("model.json", Launcher.text(out -> ModelWriter.write(network.model(), out)));
      for (Job job : listJobs(network, table)) {
        String[] arguments = (job.arguments() + " --quiet").split(" ", -1);
        String name = size.name() + ", " + arguments[0];
        report.figure(name + ": command line", Launcher.time(files, arguments), "s");
        job.call().run();
        report.figure(name + ": Java call, warm", Stopwatch.once(job.call()), "s");
      }
    }
  }

  private static List<Job> listJobs(PlantedNetwork network, Table table) {
    Bdmrf bdmrf = new Bdmrf();
    DataSource data = DataSource.of(table);
    TableSpec spec = network.specification(false);
    FitRequest request = FitRequest.DEFAULT.withSpec(spec);
    BlockModel model = bdmrf.load(network.model());
    int rowCount = table.rowCount();
    String described = " table.csv --out out " + String.join(" ", network.options());
    return List.of(
        new Job("inspect" + described, () -> bdmrf.inspect(data, spec)),
        new Job("fit" + described, () -> bdmrf.fit(data, request)),
        new Job("path" + described, () -> bdmrf.tracePath(data, request, PathSettings.DEFAULT)),
        new Job("order" + described, () -> bdmrf.order(data, request, List.of())),
        new Job(
            "bootstrap" + described + " --replicates " + RESAMPLE_COUNT,
            () -> bdmrf.bootstrap(data, request, new BootstrapSettings(RESAMPLE_COUNT))),
        new Job(
            "compare table.csv --out out --block rest=b1_*,b2_*,b3_* --by %s --permutations %d"
                .formatted(GROUP, RESAMPLE_COUNT),
            () ->
                bdmrf.compare(
                    data,
                    FitRequest.DEFAULT.withSpec(new TableSpec().block("rest", "b1_*,b2_*,b3_*")),
                    ComparisonRequest.by(GROUP).withPermutations(RESAMPLE_COUNT))),
        new Job("check model.json", model::checkNormalizability),
        new Job(
            "simulate model.json --out out.csv --rows " + rowCount,
            () -> network.draw(rowCount, 2)),
        new Job("predict model.json table.csv --out out.csv", () -> model.score(data)),
        new Job(
            "infer model.json --set b3_0=4 --out out.csv",
            () -> model.infer(Map.of("b3_0", "4"), Map.of())),
        new Job(
            "power model.json --out out --rows %d --replicates %d".formatted(rowCount, STUDY_COUNT),
            () -> model.estimatePower(new PowerSettings(List.of(rowCount), STUDY_COUNT))));
  }
}
