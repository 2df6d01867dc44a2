package org.bdmrf.io.format;

import java.io.IOException;
import java.util.HexFormat;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/** A matrix of cells by features in an AnnData or 10x Genomics HDF5 file. */
public final class Hdf5Format implements TableFormat {
  public Hdf5Format() {}

  @Override
  public String name() {
    return "h5ad";
  }

  @Override
  public String description() {
    return "A matrix of cells by features in an AnnData or 10x Genomics HDF5 file.";
  }

  @Override
  public boolean accepts(TableSource source) {
    return source.startsWith(HexFormat.of().parseHex("894844460d0a1a0a"));
  }

  @Override
  public int priority() {
    return -1;
  }

  @Override
  public void read(TableSource source, TableSink sink) throws IOException {
    SingleCellFile.read(source, sink);
  }
}
