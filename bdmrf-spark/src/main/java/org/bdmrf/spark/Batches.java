package org.bdmrf.spark;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.broadcast.Broadcast;
import org.bdmrf.task.Task;

/**
 * The tasks of one run, as Spark jobs of one task to a core. Several jobs run concurrently, so that
 * no core waits for a batch's slowest task.
 */
final class Batches<S, R> implements AutoCloseable {
  /** How far each core may run ahead of the sink, which bounds the results held in memory. */
  private static final int MAX_PENDING_TASKS_PER_CORE = 8;

  /** The delay before executors that have joined get work. */
  private static final long POLL_INTERVAL_MILLIS = 250;

  private final JavaSparkContext context;
  private final String label;
  private final Broadcast<SerializedValue<S>> shared;
  private final List<? extends Task<S, R>> tasks;
  private final Deque<Future<List<SerializedValue<TaskOutcome<R>>>>> running = new ArrayDeque<>();
  private int submitted;
  private int delivered;

  Batches(
      JavaSparkContext context,
      String label,
      Broadcast<SerializedValue<S>> shared,
      List<? extends Task<S, R>> tasks) {
    this.context = context;
    this.label = label;
    this.shared = shared;
    this.tasks = tasks;
  }

  boolean hasNext() {
    return delivered < tasks.size();
  }

  /** Waits for the outcomes of the earliest batch. */
  List<SerializedValue<TaskOutcome<R>>> next() {
    while (true) {
      try {
        submitBatches();
        List<SerializedValue<TaskOutcome<R>>> outcomes =
            running.element().get(POLL_INTERVAL_MILLIS, TimeUnit.MILLISECONDS);
        running.removeFirst();
        delivered += outcomes.size();
        return outcomes;
      } catch (TimeoutException _) {
        // The cluster may have grown meanwhile.
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new CancellationException("The work was interrupted.");
      } catch (ExecutionException | IllegalStateException e) {
        throw wrapFailure(e);
      }
    }
  }

  /** Cancels the jobs that a failure has left running. */
  @Override
  public void close() {
    if (!context.sc().isStopped()) {
      running.forEach(job -> job.cancel(true));
    }
  }

  private void submitBatches() {
    int cores = context.defaultParallelism();
    while (submitted < tasks.size() && submitted - delivered < MAX_PENDING_TASKS_PER_CORE * cores) {
      List<SerializedValue<Task<S, R>>> batch =
          tasks.stream()
              .skip(submitted)
              .limit(cores)
              .map(SerializedValue<Task<S, R>>::new)
              .toList();
      context.setJobDescription(label);
      running.add(
          context.parallelize(batch, batch.size()).map(new TaskRunner<>(shared)).collectAsync());
      submitted += batch.size();
    }
  }

  /** Keeps only the first line, as Spark's messages continue with stack traces. */
  private static UncheckedIOException wrapFailure(Exception failure) {
    Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
    String reason = String.valueOf(cause.getMessage()).lines().findFirst().orElse("");
    return new UncheckedIOException("The Spark job failed. " + reason, new IOException(failure));
  }

  /** What an executor does with a task. */
  private record TaskRunner<S, R>(Broadcast<SerializedValue<S>> shared)
      implements Function<SerializedValue<Task<S, R>>, SerializedValue<TaskOutcome<R>>> {
    @Override
    public SerializedValue<TaskOutcome<R>> call(SerializedValue<Task<S, R>> task) {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      return new SerializedValue<>(
          TaskOutcome.of(task.deserialize(loader), shared.value().deserialize(loader)));
    }
  }
}
