package org.bdmrf.task;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Runs tasks. Results never depend on the engine. */
public interface Engine {
  /** Runs tasks in turn on the calling thread: for work that is already inside a task. */
  static Engine sequential() {
    return new LocalEngine(1, Progress.NONE);
  }

  /**
   * Runs the tasks, and hands each result to the sink on the calling thread, in the tasks' order.
   *
   * @param label what a progress bar calls the work
   * @param shared the large input, which a remote engine sends once however often it is passed. It
   *     is known by its identity, so pass a new object after a change.
   */
  <S, R> void run(String label, S shared, List<? extends Task<S, R>> tasks, Consumer<R> sink);

  /** An engine in this process, for work that cannot be sent or is not worth sending. */
  default Engine local() {
    return sequential();
  }

  /** The same, reporting no progress: for many short batches of tasks. */
  default Engine localWithoutProgress() {
    return local() instanceof LocalEngine threads
        ? new LocalEngine(threads.threads(), Progress.NONE)
        : sequential();
  }

  /** The results of the tasks, in their order. */
  default <S, R> List<R> map(String label, S shared, List<? extends Task<S, R>> tasks) {
    List<R> results = new ArrayList<>(tasks.size());
    run(label, shared, tasks, results::add);
    return results;
  }
}
