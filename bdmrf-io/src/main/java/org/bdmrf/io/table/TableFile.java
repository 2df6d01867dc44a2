package org.bdmrf.io.table;

import java.util.List;
import java.util.Optional;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.Table;

/**
 * A table as it was read.
 *
 * @param transposed whether the file has its variables in rows
 * @param diagnostics what the reader skipped or merged
 * @param sha256 the hash of the file's bytes in hexadecimal, if requested; a directory has none
 */
public record TableFile(
    Table table, boolean transposed, List<Diagnostic> diagnostics, Optional<String> sha256) {
  public TableFile {
    diagnostics = List.copyOf(diagnostics);
  }
}
