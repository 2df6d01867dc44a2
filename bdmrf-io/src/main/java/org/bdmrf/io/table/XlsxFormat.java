package org.bdmrf.io.table;

import java.io.IOException;
import java.util.HexFormat;
import org.bdmrf.data.InputException;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/** Excel workbooks. */
public final class XlsxFormat implements TableFormat {
  private static final byte[] ZIP_SIGNATURE = HexFormat.of().parseHex("504b0304");
  private static final byte[] OLE2_SIGNATURE = HexFormat.of().parseHex("d0cf11e0");

  public XlsxFormat() {}

  @Override
  public String name() {
    return "xlsx";
  }

  @Override
  public String description() {
    return "One sheet of an Excel workbook.";
  }

  @Override
  public boolean accepts(TableSource source) {
    return source.startsWith(ZIP_SIGNATURE) || source.startsWith(OLE2_SIGNATURE);
  }

  @Override
  public int priority() {
    return -2;
  }

  @Override
  public void read(TableSource source, TableSink sink) throws IOException {
    if (source.startsWith(OLE2_SIGNATURE)) {
      throw new InputException(
          "%s is an old or password-protected Excel file; save it as plain xlsx or as CSV.",
          source.name());
    }
    Workbook.read(source, sink);
  }
}
