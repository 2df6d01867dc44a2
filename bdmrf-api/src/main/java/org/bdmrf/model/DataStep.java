package org.bdmrf.model;

import java.io.Serializable;
import java.util.function.Consumer;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Table;

/**
 * A computation between the user's table and a model's variables, such as lagging. A {@link
 * Dataset} lists the steps that produced it, the {@link Model} fitted to it saves them, and every
 * prediction from a table replays them in that order.
 */
public interface DataStep extends Serializable {

  /**
   * The same rows, with the columns that this step computes for the graph's variables. A table that
   * already has those columns is returned unchanged, so a step is never applied twice.
   *
   * @throws org.bdmrf.data.InputException if the table is incompatible with this step
   */
  Table replay(Table table, BlockGraph graph, Consumer<Diagnostic> diagnostics);
}
