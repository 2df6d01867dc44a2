package org.bdmrf.spark;

import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaSparkContext;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.bdmrf.task.Task;

/**
 * Runs tasks on a Spark cluster. The context stays the caller's to stop, and its executors must
 * have the jars of bdmrf and of any plugin.
 */
public final class SparkEngine implements Engine {
  private final JavaSparkContext context;
  private final LocalEngine local;
  private final ClassLoader loader;
  private final Broadcasts broadcasts;

  /** Reports no progress, and works with the classes that the calling thread sees. */
  public SparkEngine(JavaSparkContext context) {
    this(context, new LocalEngine(), Thread.currentThread().getContextClassLoader());
  }

  /**
   * Also configures the driver.
   *
   * @param local the threads for work that stays on the driver, and the listener to progress
   * @param loader what loads the classes of results, a plugin's included
   */
  public SparkEngine(JavaSparkContext context, LocalEngine local, ClassLoader loader) {
    this.context = context;
    this.local = local;
    this.loader = loader;
    broadcasts = new Broadcasts(context);
  }

  @Override
  public <S, R> void run(
      String label, S shared, List<? extends Task<S, R>> tasks, Consumer<R> sink) {
    if (tasks.isEmpty()) {
      return;
    }
    try (Progress.Stage stage = local.progress().start(label, tasks.size());
        Batches<S, R> batches = new Batches<>(context, label, broadcasts.of(shared), tasks)) {
      while (batches.hasNext()) {
        for (SerializedValue<TaskOutcome<R>> outcome : batches.next()) {
          sink.accept(outcome.deserialize(loader).get());
          stage.step();
        }
      }
    }
  }

  @Override
  public Engine local() {
    return local;
  }
}
