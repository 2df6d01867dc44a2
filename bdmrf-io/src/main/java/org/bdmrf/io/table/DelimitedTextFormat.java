package org.bdmrf.io.table;

import java.io.IOException;
import java.nio.file.Files;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/** CSV, TSV and similar text. It accepts any file that no other format does. */
public final class DelimitedTextFormat implements TableFormat {
  public DelimitedTextFormat() {}

  @Override
  public String name() {
    return "delimited";
  }

  @Override
  public String description() {
    return "Text whose cells are separated by commas, semicolons, tabs, bars or spaces.";
  }

  @Override
  public boolean accepts(TableSource source) {
    return source.path().filter(Files::isDirectory).isEmpty();
  }

  @Override
  public int priority() {
    return Integer.MIN_VALUE;
  }

  @Override
  public void read(TableSource source, TableSink sink) throws IOException {
    new DelimitedText(source).read(sink);
  }
}
