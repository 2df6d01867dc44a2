package org.bdmrf.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.task.Seeds;

/** The CPU time of a questionnaire's bootstrap and of a wide fit, beside the fastest R package. */
final class RPackageComparison implements Comparison {
  private static final int ITEMS_PER_SCALE = 5;

  private record Job(String name, Table table, String arguments, String peer, String expression) {}

  @Override
  public String name() {
    return "r-packages";
  }

  @Override
  public void run(BenchmarkReport report) throws Exception {
    Optional<Peer> r = Peer.find("Rscript");
    for (Job job : listJobs()) {
      Map<String, String> files = Launcher.files(job.table());
      String[] arguments = (job.arguments() + " table.csv --quiet --out out").split(" ", -1);
      double ours = Launcher.measure(4, files, arguments).cpuSeconds();
      report.figure(job.name(), ours, "s of CPU");
      if (r.isPresent()) {
        double theirs =
            measurePeer(r.get(), files, job.peer(), job.expression())
                - measurePeer(r.get(), files, job.peer(), "");
        report.figure(job.peer() + ", without start-up and reading", theirs, "s of CPU");
        report.figure("ratio", theirs / ours, "times");
      }
    }
    if (r.isEmpty()) {
      report.missing("Rscript");
    }
  }

  private static List<Job> listJobs() {
    return List.of(
        new Job(
            "1,000 replicates of 2,400 × 25 items",
            drawQuestionnaire(2400, 25),
            "bootstrap --replicates 1000 --case-drops 0",
            "qgraph",
            "replicate(1000, EBICglasso(cor(x[sample.int(nrow(x), replace = TRUE), ]), nrow(x), verbose = FALSE))"),
        new Job(
            "a default fit of 500 × 6,000",
            drawTree(500, 6000),
            "fit",
            "huge",
            "huge(x, nlambda = 10, lambda.min.ratio = 0.2, verbose = FALSE)"));
  }

  private static double measurePeer(
      Peer r, Map<String, String> tableFiles, String library, String expression) throws Exception {
    Map<String, String> files = new HashMap<>(tableFiles);
    files.put(
        "job.R",
        "library(%s); x <- as.matrix(read.csv('table.csv')); invisible({%s})"
            .formatted(library, expression));
    Peer singleThreaded =
        new Peer(r.program(), Map.of("OMP_NUM_THREADS", "1", "OPENBLAS_NUM_THREADS", "1"));
    return singleThreaded.measure(files, "job.R").cpuSeconds();
  }

  /** Six-point items in scales that share a general factor. */
  private static Table drawQuestionnaire(int rowCount, int itemCount) {
    RandomGenerator random = Seeds.stream(1);
    double[] general = drawNormal(rowCount, random);
    double[] trait = new double[rowCount];
    List<Column> columns = new ArrayList<>();
    for (int item = 0; item < itemCount; item++) {
      if (item % ITEMS_PER_SCALE == 0) {
        Arrays.setAll(trait, row -> random.nextGaussian() + general[row] / 2);
      }
      double loading = random.nextDouble(0.5, 0.9);
      double mean = random.nextGaussian(4, 0.6);
      double[] answers = new double[rowCount];
      Arrays.setAll(
          answers,
          row -> Math.clamp(Math.floor(random.nextGaussian(mean + loading * trait[row], 1)), 1, 6));
      columns.add(new NumberColumn("item" + item, answers));
    }
    return new Table("questionnaire", columns);
  }

  /** Each normal column depends on one of the 20 before it. */
  private static Table drawTree(int rowCount, int columnCount) {
    RandomGenerator random = Seeds.stream(2);
    List<double[]> values = new ArrayList<>(List.of(drawNormal(rowCount, random)));
    for (int column = 1; column < columnCount; column++) {
      double[] parent = values.get(random.nextInt(Math.max(0, column - 20), column));
      values.add(Arrays.stream(parent).map(x -> random.nextGaussian(x / 2, 0.85)).toArray());
    }
    List<Column> columns = new ArrayList<>();
    for (double[] column : values) {
      double[] rounded = Arrays.stream(column).map(x -> Math.rint(1e5 * x) / 1e5).toArray();
      columns.add(new NumberColumn("v" + columns.size(), rounded));
    }
    return new Table("tree", columns);
  }

  private static double[] drawNormal(int rowCount, RandomGenerator random) {
    double[] values = new double[rowCount];
    Arrays.setAll(values, _ -> random.nextGaussian());
    return values;
  }
}
