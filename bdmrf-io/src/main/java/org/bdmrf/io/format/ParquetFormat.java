package org.bdmrf.io.format;

import java.io.IOException;
import java.util.HexFormat;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/** The flat columns of an Apache Parquet file. */
public final class ParquetFormat implements TableFormat {
  public ParquetFormat() {}

  @Override
  public String name() {
    return "parquet";
  }

  @Override
  public String description() {
    return "The flat columns of an Apache Parquet file.";
  }

  @Override
  public boolean accepts(TableSource source) {
    // "PAR1" and a Thrift field header, which a CSV file whose first column is PAR1 lacks.
    return source.startsWith(HexFormat.of().parseHex("5041523115"));
  }

  @Override
  public int priority() {
    return -1;
  }

  @Override
  public void read(TableSource source, TableSink sink) throws IOException {
    ParquetFile.read(source, sink);
  }
}
