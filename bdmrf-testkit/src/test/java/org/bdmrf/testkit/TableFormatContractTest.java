package org.bdmrf.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;
import org.bdmrf.registry.Plugins;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableFormatContractTest {
  abstract static class TabSeparatedContract extends TableFormatContract {
    @Override
    protected TableFormat format() {
      return Plugins.load().get(TableFormat.class, "delimited");
    }

    @Override
    protected Path write(List<List<String>> records, Path directory) throws IOException {
      return Files.write(
          directory.resolve("table.tsv"),
          records.stream().map(cells -> String.join("\t", cells)).toList());
    }
  }

  @Nested
  class Delimited extends TabSeparatedContract {}

  @Nested
  class Xlsx extends TableFormatContract {
    @Override
    protected TableFormat format() {
      return Plugins.load().get(TableFormat.class, "xlsx");
    }

    @Override
    protected Path write(List<List<String>> records, Path directory) throws IOException {
      Path file = directory.resolve("table.xlsx");
      try (OutputStream out = Files.newOutputStream(file);
          Workbook book = new Workbook(out, "test", "1.0")) {
        Worksheet sheet = book.newWorksheet("Data");
        for (int row = 0; row < records.size(); row++) {
          for (int column = 0; column < records.get(row).size(); column++) {
            String cell = records.get(row).get(column);
            if (LabelColumn.isNumber(cell)) {
              sheet.value(row, column, Double.parseDouble(cell));
            } else if (!cell.isEmpty()) {
              sheet.value(row, column, cell);
            }
          }
        }
      }
      return file;
    }
  }

  /** Accepts every file, and writes 0 for a missing cell. */
  private static final class FaultyFormat implements TableFormat {
    @Override
    public String name() {
      return "faulty";
    }

    @Override
    public boolean accepts(TableSource source) {
      return true;
    }

    @Override
    public void read(TableSource source, TableSink sink) throws IOException {
      long lineNumber = 0;
      for (String line :
          new String(source.stream().readAllBytes(), source.encoding()).lines().toList()) {
        sink.addRecord(++lineNumber, List.of(line.replace("\t\t", "\t0\t").split("\t", -1)));
      }
    }
  }

  @Test
  @SuppressWarnings("JUnitMethodInvoked") // The contract's checks are the subject.
  void failsAFormatThatFillsMissingCellsOrClaimsCsv(@TempDir Path directory) {
    TableFormatContract contract =
        new TabSeparatedContract() {
          @Override
          protected TableFormat format() {
            return new FaultyFormat();
          }
        };
    assertThatThrownBy(() -> contract.readsEveryCellInOrder(directory))
        .isInstanceOf(AssertionError.class);
    assertThatThrownBy(() -> contract.leavesPlainCsvReadable(directory))
        .isInstanceOf(AssertionError.class);
  }
}
