package org.bdmrf.app;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.bdmrf.data.Table;
import org.bdmrf.inference.prediction.Scores;
import org.bdmrf.io.output.Content;

/** Predicted or imputed rows, with the model's scores on their observed cells. */
public final class Predictions extends TableResult {
  private final Scores scores;
  private final Supplier<TableResult> pointers;

  Predictions(
      Supplier<Table> table,
      Content csv,
      Scores scores,
      Supplier<Table> pointers,
      RunLog log,
      List<Path> inputs) {
    super(table, csv, log, inputs);
    this.scores = scores;
    this.pointers = () -> TableResult.of(pointers.get(), log, inputs);
  }

  public Scores scores() {
    return scores;
  }

  /**
   * Each row's likeliest target of each pointer, and the targets' probabilities given its cells.
   */
  public TableResult pointers() {
    return pointers.get();
  }
}
