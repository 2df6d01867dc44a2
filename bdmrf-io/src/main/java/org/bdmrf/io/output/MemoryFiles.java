package org.bdmrf.io.output;

import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;

/**
 * A directory that exists only in memory, and only for one call. The readers and writers consult
 * it, so code that takes paths also works on a client's tables, and none of them reaches a disk.
 *
 * @param inputs the files under {@link #ROOT} that the call may read
 * @param listener receives each output of the call, whether it is in memory or on disk
 */
public record MemoryFiles(Map<Path, Content> inputs, BiConsumer<Path, Content> listener) {
  public static final Path ROOT = Path.of("/(memory)").toAbsolutePath();

  private static final ScopedValue<MemoryFiles> CURRENT = ScopedValue.newInstance();

  /** Makes the directory visible to the current thread for the duration of {@code call}. */
  public <T> T runMounted(Supplier<T> call) {
    return ScopedValue.where(CURRENT, this).call(call::get);
  }

  public static boolean contains(Path path) {
    return CURRENT.isBound() && path.startsWith(ROOT);
  }

  public static Optional<Content> findInput(Path file) {
    return contains(file) ? Optional.ofNullable(CURRENT.get().inputs.get(file)) : Optional.empty();
  }

  static void notifyListener(Path file, Content content) {
    if (CURRENT.isBound()) {
      CURRENT.get().listener.accept(file, content);
    }
  }
}
