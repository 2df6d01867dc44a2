package org.bdmrf.inference.checkpoint;

import java.util.function.Consumer;

/** Keeps the finished replicates of a long run, so that it can go on after an interruption. */
@FunctionalInterface
public interface Checkpoint {
  /** Keeps nothing. */
  Checkpoint NONE = _ -> _ -> {};

  /** The journal of the work that the key identifies, in hexadecimal digits. */
  Journal open(String key);

  /** Entries in the order of their making. */
  @FunctionalInterface
  interface Journal extends AutoCloseable {
    void append(byte[] entry);

    /** Passes the sink the entries that earlier runs left whole, and counts them. Call it first. */
    default int replay(Consumer<byte[]> sink) {
      return 0;
    }

    @Override
    default void close() {}
  }
}
