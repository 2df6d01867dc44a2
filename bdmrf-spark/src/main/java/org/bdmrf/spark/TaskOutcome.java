package org.bdmrf.spark;

import java.io.Serializable;
import org.bdmrf.task.Task;

/**
 * A task's result, or what it threw. Spark would retry a task that threw and then wrap the
 * exception, but a pure task fails identically every time.
 */
sealed interface TaskOutcome<R> extends Serializable {
  R get();

  static <S, R> TaskOutcome<R> of(Task<S, R> task, S shared) {
    try {
      return new Success<>(task.run(shared));
    } catch (RuntimeException e) {
      return new Failure<>(e);
    }
  }

  record Success<R>(R get) implements TaskOutcome<R> {}

  record Failure<R>(RuntimeException exception) implements TaskOutcome<R> {
    @Override
    public R get() {
      throw exception;
    }
  }
}
