package org.bdmrf.io.format;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/** An SPSS data file, with its value labels and declared missing values. */
public final class SpssFormat implements TableFormat {
  public SpssFormat() {}

  @Override
  public String name() {
    return "spss";
  }

  @Override
  public String description() {
    return "An SPSS data file, with its value labels and declared missing values.";
  }

  @Override
  public boolean accepts(TableSource source) {
    return source.startsWith("$FL2".getBytes(StandardCharsets.US_ASCII))
        || source.startsWith("$FL3".getBytes(StandardCharsets.US_ASCII));
  }

  @Override
  public int priority() {
    return -1;
  }

  @Override
  public void read(TableSource source, TableSink sink) throws IOException {
    SpssFile.read(source, sink);
  }
}
