package org.bdmrf.app.cli;

import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import org.bdmrf.data.Column;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.io.layout.Layout;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.output.OutputFile;
import org.bdmrf.task.Seeds;

/**
 * Runs the usual commands once on small tables, so that the launcher learns which classes to put in
 * its class-data archive.
 */
public final class CdsTrainingRun {
  private static final int ROW_COUNT = 150;

  private CdsTrainingRun() {}

  /** The one argument is an empty directory to write in. */
  public static void main(String[] arguments) {
    Main.configureLibraries();
    Main.warmUp();
    Learner.warmUp();
    PrintWriter nullWriter = new PrintWriter(Writer.nullWriter());
    for (String[] command : listCommands(Path.of(arguments[0]))) {
      Main.run(nullWriter, nullWriter, command);
    }
    System.exit(0); // Exiting loads classes too.
  }

  static String[][] listCommands(Path directory) {
    String out = directory.toString();
    String table = directory.resolve("table.csv").toString();
    String columns = directory.resolve("columns.csv").toString();
    String model = directory.resolve("model.json").toString();
    String resampled = directory.resolve("resampled").toString();
    Path irregular = directory.resolve("irregular.csv");
    OutputFile.at(irregular, List.of()).write(Csv.of(drawIrregularTable()));
    return new String[][] {
      {"--help"},
      {"example", "--rows", "200", "--out", table},
      {"inspect", table, "--block", "a=mut_*", "--block", "b=rna_*,clin_*", "--out", columns},
      {"fit", table, "--columns", columns, "--out", out},
      {"bootstrap", table, "--block", "a=mut_*,clin_*", "--replicates", "2", "--out", resampled},
      {"compare", table, "--by", "mut_TP53", "--permutations", "1", "--out", resampled},
      {"fit", irregular.toString(), "--out", resampled},
      {"check", model},
      {"predict", model, table, "--out", directory.resolve("predicted.csv").toString()},
      // Many levels make the design wide enough for the solver to choose its vector kernels.
      {
        "path",
        table,
        "--family",
        "rna_*=categorical",
        "--steps",
        "2",
        "--lambda-min",
        "0.2",
        "--out",
        out
      },
    };
  }

  /**
   * Has what the example lacks: a large network, a hidden factor, ratings, curves and a missing
   * cell.
   */
  private static Table drawIrregularTable() {
    RandomGenerator random = Seeds.stream(Seeds.DEFAULT);
    double[] factor = DoubleStream.generate(random::nextGaussian).limit(ROW_COUNT).toArray();
    double[] previous = factor;
    List<Column> columns = new ArrayList<>();
    for (int index = 0; index <= Layout.MAX_SMALL_NODE_COUNT; index++) {
      double[] cells = new double[ROW_COUNT];
      for (int row = 0; row < cells.length; row++) {
        double link = index == 2 ? 3 * Math.abs(previous[row]) : index < 20 ? previous[row] / 2 : 0;
        double value = factor[row] + link + random.nextGaussian();
        cells[row] = index % 10 == 3 ? Math.clamp(Math.rint(value), 0, 4) : value;
      }
      columns.add(new NumberColumn("v" + index, cells));
      previous = cells;
    }
    previous[0] = Double.NaN;
    return new Table("The training table", columns);
  }
}
