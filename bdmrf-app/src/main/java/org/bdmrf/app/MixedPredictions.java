package org.bdmrf.app;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.bdmrf.data.Table;
import org.bdmrf.io.output.Csv;

/** The states of a mixed Markov model's regular variables, given each row's observed cells. */
public final class MixedPredictions extends TableResult {
  private final Supplier<TableResult> pointers;

  MixedPredictions(Table states, Supplier<Table> pointers, RunLog log, List<Path> inputs) {
    super(() -> states, Csv.of(states), log, inputs);
    this.pointers = () -> TableResult.of(pointers.get(), log, inputs);
  }

  /** The same for the address variables. */
  public TableResult pointers() {
    return pointers.get();
  }
}
