package org.bdmrf.app;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.bdmrf.data.Table;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.output.OutputFile;

/** A table that is computed on demand, and written in slices so that it need not fit in memory. */
public sealed class TableResult extends Result<Table> permits MixedPredictions, Predictions {
  private final Content csv;

  TableResult(Supplier<Table> table, Content csv, RunLog log, List<Path> inputs) {
    super(table, log, file -> OutputFile.at(file, inputs).write(csv));
    this.csv = csv;
  }

  static TableResult of(Table table, RunLog log, List<Path> inputs) {
    return new TableResult(() -> table, Csv.of(table), log, inputs);
  }

  public Content csv() {
    return csv;
  }
}
