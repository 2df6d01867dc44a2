package org.bdmrf.app.cli;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;
import org.bdmrf.task.Engine;
import org.bdmrf.task.EngineProvider;
import org.bdmrf.task.Task;

/**
 * A cluster's demands without its cost: inputs, tasks and results all pass through serialization,
 * and an input does so only the first time that it is seen.
 */
public final class SerializingEngine implements Engine, EngineProvider {
  private final IdentityHashMap<Object, Object> sent = new IdentityHashMap<>();

  @Override
  public String name() {
    return "serializing";
  }

  @Override
  public Engine open(Request request) {
    return this;
  }

  @Override
  @SuppressWarnings("unchecked")
  public <S, R> void run(
      String label, S shared, List<? extends Task<S, R>> tasks, Consumer<R> sink) {
    S received = (S) sent.computeIfAbsent(shared, SerializingEngine::copy);
    tasks.forEach(task -> sink.accept(copy(copy(task).run(received))));
  }

  @SuppressWarnings("unchecked")
  private static <T> T copy(T value) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(value);
      out.flush();
      return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw new AssertionError("Cannot send a " + value.getClass().getName(), e);
    }
  }
}
