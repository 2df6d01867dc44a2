package org.bdmrf.task;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.bdmrf.data.InputException;

/** Runs tasks on this machine's threads. */
public record LocalEngine(int threads, Progress progress) implements Engine {
  /** How far each thread may run ahead of the sink, which bounds the results held in memory. */
  private static final int MAX_PENDING_TASKS_PER_THREAD = 32;

  public LocalEngine {
    if (threads < 1) {
      throw new InputException("The number of threads must be at least 1, not %d.", threads);
    }
  }

  /** Uses every core, silently. */
  public LocalEngine() {
    this(Runtime.getRuntime().availableProcessors(), Progress.NONE);
  }

  @Override
  public <S, R> void run(
      String label, S shared, List<? extends Task<S, R>> tasks, Consumer<R> sink) {
    try (Progress.Stage stage = progress.start(label, tasks.size())) {
      Consumer<R> counted = sink.andThen(_ -> stage.step());
      if (threads == 1 || tasks.size() <= 1) {
        tasks.forEach(task -> counted.accept(task.run(shared)));
      } else {
        runPooled(shared, tasks, counted);
      }
    }
  }

  @Override
  public Engine local() {
    return this;
  }

  private <S, R> void runPooled(S shared, List<? extends Task<S, R>> tasks, Consumer<R> sink) {
    ExecutorService pool = Executors.newFixedThreadPool(Math.min(threads, tasks.size()));
    try {
      Deque<Future<R>> running = new ArrayDeque<>();
      for (Task<S, R> task : tasks) {
        running.add(pool.submit(() -> task.run(shared)));
        if (running.size() / MAX_PENDING_TASKS_PER_THREAD >= threads) {
          sink.accept(awaitResult(running.remove()));
        }
      }
      while (!running.isEmpty()) {
        sink.accept(awaitResult(running.remove()));
      }
    } finally {
      pool.shutdownNow();
    }
  }

  private static <R> R awaitResult(Future<R> result) {
    try {
      return result.get();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("The work was interrupted.");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }
}
