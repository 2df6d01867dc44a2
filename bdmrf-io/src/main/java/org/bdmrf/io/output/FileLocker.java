package org.bdmrf.io.output;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import org.jspecify.annotations.Nullable;

/** The file system's advisory locks. */
@FunctionalInterface
interface FileLocker {
  FileLocker SYSTEM = FileChannel::tryLock;

  /**
   * Returns null if another process holds the lock.
   *
   * @throws IOException if the file system has no locks
   */
  @Nullable FileLock tryLock(FileChannel channel) throws IOException;
}
