package org.bdmrf.task;

/** A listener to the progress of long computations. */
@FunctionalInterface
public interface Progress {
  Progress NONE = (_, _) -> () -> {};

  Stage start(String label, int steps);

  /** One stage of a computation, with a known number of steps. */
  @FunctionalInterface
  interface Stage extends AutoCloseable {
    void step();

    @Override
    default void close() {}
  }
}
