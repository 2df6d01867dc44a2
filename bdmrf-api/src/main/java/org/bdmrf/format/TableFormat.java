package org.bdmrf.format;

import java.io.IOException;
import org.bdmrf.plugin.Plugin;

/**
 * Reads one file format. Header detection, missing markers, column types and orientation are the
 * reader's job, so a format only passes on what the file holds.
 *
 * <p>Every format is instantiated at start-up and shared between threads. Keep it stateless, and
 * refer to a heavy library only from another class that {@link #read} calls.
 */
public interface TableFormat extends Plugin {
  /** Whether the source has this format, judged by its name, signature or directory entries. */
  boolean accepts(TableSource source);

  /** The highest among the formats that accept a source wins. The built-in ones are negative. */
  default int priority() {
    return 0;
  }

  /**
   * Passes the source's records, or else its typed columns, to the sink. The reader reports any
   * exception as an error in the file; throw an {@link org.bdmrf.data.InputException} to word it.
   */
  void read(TableSource source, TableSink sink) throws IOException;
}
