package org.bdmrf.io.output;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * Shows other processes that a run is alive. The run locks a file and then writes one byte to it.
 * Where the file system has no locks, the file stays empty, and the lease expires by age.
 */
final class Lease {
  private Lease() {}

  /** Creates the file. The lease lasts until the returned channel is closed. */
  static FileChannel acquire(Path file, FileLocker locker) throws IOException {
    FileChannel channel =
        FileChannel.open(file, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    try {
      if (locker.tryLock(channel) != null) {
        channel.write(ByteBuffer.allocate(1));
      }
    } catch (IOException _) {
      // ENOLCK or similar: the empty file tells other processes to use the timeout.
    }
    return channel;
  }

  /**
   * Whether another process's lease has ended. Never pass this process's own file: closing it would
   * release the lock.
   *
   * @param timedOut the result if no lock can decide
   */
  static boolean isExpired(Path file, FileLocker locker, boolean timedOut) {
    try (FileChannel channel =
        FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)) {
      return channel.size() == 0 ? timedOut : locker.tryLock(channel) != null;
    } catch (IOException | OverlappingFileLockException _) {
      return timedOut;
    }
  }
}
