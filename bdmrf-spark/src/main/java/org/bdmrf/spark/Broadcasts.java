package org.bdmrf.spark;

import java.util.ArrayDeque;
import java.util.Deque;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;

/** The shared inputs that the executors hold: the most recently used, compared by identity. */
final class Broadcasts {
  /** A fit alternates between two: its workspace, and the problem that it resamples. */
  private static final int CAPACITY = 2;

  private record CachedBroadcast(Object input, Broadcast<?> broadcast) {}

  private final JavaSparkContext context;
  private final Deque<CachedBroadcast> entries = new ArrayDeque<>();

  Broadcasts(JavaSparkContext context) {
    this.context = context;
  }

  @SuppressWarnings({
    "unchecked",
    "ReferenceEquality"
  }) // An entry's broadcast has its input's type.
  synchronized <S> Broadcast<SerializedValue<S>> of(S input) {
    CachedBroadcast entry =
        entries.stream()
            .filter(cached -> cached.input() == input)
            .findFirst()
            .orElseGet(
                () -> new CachedBroadcast(input, context.broadcast(new SerializedValue<>(input))));
    entries.removeIf(cached -> cached.input() == input);
    entries.addFirst(entry);
    if (entries.size() > CAPACITY) {
      // Not destroy, as a run may still need it. Spark frees the driver's copy once none does.
      entries.removeLast().broadcast().unpersist();
    }
    return (Broadcast<SerializedValue<S>>) entry.broadcast();
  }
}
