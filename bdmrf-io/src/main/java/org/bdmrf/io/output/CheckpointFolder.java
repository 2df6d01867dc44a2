package org.bdmrf.io.output;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.inference.checkpoint.Checkpoint;

/**
 * Keeps a long run's journals as hidden files in a directory, each named after its key.
 *
 * <p>An entry is its length, its bytes and their checksum. Reading stops at the first that is not
 * whole, and writing goes on from there. Two runs with one key write the same bytes at the same
 * offsets, so they need no lock.
 */
public final class CheckpointFolder implements Checkpoint {
  private static final String PREFIX = ".bdmrf-checkpoint-";
  private static final Duration RETENTION_PERIOD = Duration.ofDays(30);
  private static final int KEY_LENGTH = 24;
  private static final int FRAME_OVERHEAD = 2 * Integer.BYTES;

  private final Path directory;
  private final Consumer<Diagnostic> listener;
  private final List<Path> opened = new ArrayList<>();

  /** {@code listener} is told when work is resumed. */
  public CheckpointFolder(Path directory, Consumer<Diagnostic> listener) {
    this.directory = directory;
    this.listener = listener;
  }

  @Override
  public Journal open(String key) {
    if (MemoryFiles.contains(directory)) {
      return Checkpoint.NONE.open(key);
    }
    Path file = directory.resolve(PREFIX + key.substring(0, KEY_LENGTH));
    try {
      Files.createDirectories(directory);
      opened.add(file.toAbsolutePath());
      return new FileJournal(FileChannel.open(file, CREATE, READ, WRITE, NOFOLLOW_LINKS));
    } catch (IOException e) {
      throw OutputPaths.wrapFailure(directory, e);
    }
  }

  /** Deletes this run's journals, and those long abandoned. Call it once the results are safe. */
  public void discard() {
    long cutoff = Instant.now().minus(RETENTION_PERIOD).toEpochMilli();
    File[] journals =
        directory.toAbsolutePath().toFile().listFiles((_, name) -> name.startsWith(PREFIX));
    for (File journal : journals == null ? new File[0] : journals) {
      if (opened.contains(journal.toPath()) || journal.lastModified() < cutoff) {
        journal.delete(); // One that stays, as another user's may, harms no result.
      }
    }
  }

  /** Covers the length too, since a crash can leave zeros, and no bytes have the checksum 0. */
  private static int computeChecksum(byte[] entry) {
    CRC32 crc = new CRC32();
    crc.update(ByteBuffer.allocate(Integer.BYTES).putInt(0, entry.length));
    crc.update(entry);
    return (int) crc.getValue();
  }

  private final class FileJournal implements Journal {
    private final FileChannel channel;
    private long end;
    private int entryCount;

    FileJournal(FileChannel channel) {
      this.channel = channel;
    }

    @Override
    public int replay(Consumer<byte[]> sink) {
      OutputPaths.runUnchecked(directory, () -> readCompleteEntries(sink));
      if (entryCount > 0) {
        listener.accept(
            Diagnostic.of(
                Diagnostic.Kind.CHECKPOINT_RESUMED,
                "Resuming an interrupted run: %d fits were already done.",
                entryCount));
      }
      return entryCount;
    }

    @Override
    public void append(byte[] entry) {
      ByteBuffer frame = ByteBuffer.allocate(FRAME_OVERHEAD + entry.length);
      frame.putInt(entry.length).put(entry).putInt(computeChecksum(entry)).flip();
      OutputPaths.runUnchecked(
          directory,
          () -> {
            while (frame.hasRemaining()) {
              end += channel.write(frame, end);
            }
          });
    }

    @Override
    public void close() {
      OutputPaths.runUnchecked(directory, channel::close);
    }

    private void readCompleteEntries(Consumer<byte[]> sink) throws IOException {
      long size = channel.size();
      DataInputStream in =
          new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
      while (size - end >= FRAME_OVERHEAD) {
        int length = in.readInt();
        if (length < 0 || length > size - end - FRAME_OVERHEAD) {
          return;
        }
        byte[] entry = in.readNBytes(length);
        if (in.readInt() != computeChecksum(entry)) {
          return;
        }
        sink.accept(entry);
        end += FRAME_OVERHEAD + length;
        entryCount++;
      }
    }
  }
}
