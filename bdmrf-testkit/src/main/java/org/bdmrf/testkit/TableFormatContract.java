package org.bdmrf.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.format.TableFormat;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What every {@link TableFormat} must do. Each check writes a table, and reads it as bdmrf does.
 */
public abstract class TableFormatContract {
  /** More than the reader inspects before it starts to stream. */
  private static final int ROW_COUNT = 500;

  private static final List<String> LABELS = List.of("low", "très_élevé", "中");

  protected TableFormatContract() {}

  protected abstract TableFormat format();

  /**
   * Writes the records in the format, inside {@code directory}, and returns the path to read. The
   * first record is the header, and an empty cell is missing.
   */
  protected abstract Path write(List<List<String>> records, Path directory) throws IOException;

  /** Whether the format can hold a column of text. A numeric matrix cannot. */
  protected boolean supportsText() {
    return true;
  }

  @Test
  public void readsEveryCellInOrder(@TempDir Path directory) throws IOException {
    List<List<String>> records = createRecords();
    Table table = createReader(List.of(format())).read(write(records, directory)).table();
    assertEquals(records, toRecords(table), "The header and cells that were read");
    assertInstanceOf(NumberColumn.class, table.column("score"), "The column 'score'");
  }

  @Test
  public void isChosenAmongTheInstalledFormats(@TempDir Path directory) throws IOException {
    Path file = write(createRecords(), directory);
    assertEquals(
        toRecords(createReader(List.of(format())).read(file).table()),
        toRecords(createReader(listFormats()).read(file).table()),
        "Another format with a higher priority accepted the file");
  }

  @Test
  public void leavesPlainCsvReadable(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("plain.csv"), "a,b\n1,2\n");
    assertEquals(
        List.of(List.of("a", "b"), List.of("1", "2")),
        toRecords(createReader(listFormats()).read(file).table()),
        "The format accepted a CSV file and misread it");
  }

  @Test
  public void keepsNoStateBetweenReads(@TempDir Path directory) throws IOException {
    Path file = write(createRecords(), directory);
    TableReader reader = createReader(List.of(format()));
    List<List<String>> first = toRecords(reader.read(file).table());
    IntStream.range(0, 8)
        .parallel()
        .forEach(_ -> assertEquals(first, toRecords(reader.read(file).table()), "A later read"));
  }

  /** A format with no length or end marker cannot detect the loss, which may cut one row short. */
  @Test
  public void inventsNoRowsForATruncatedFile(@TempDir Path directory) throws IOException {
    List<List<String>> records = createRecords();
    Path path = write(records, directory);
    try (Stream<Path> files = Files.walk(path)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(bytes, bytes.length / 2));
      }
    }
    List<List<String>> actual;
    try {
      actual = toRecords(createReader(List.of(format())).read(path).table());
    } catch (InputException _) {
      return; // Rejecting the file is the best outcome.
    }
    int completeCount = Math.min(actual.size(), records.size()) - 1;
    assertEquals(
        records.subList(0, completeCount),
        actual.subList(0, completeCount),
        "The rows of a truncated file");
  }

  private List<List<String>> createRecords() {
    List<List<String>> records = new ArrayList<>(List.of(List.of("score", "count", "level")));
    for (int row = 0; row < ROW_COUNT; row++) {
      String count = row % 7 == 3 ? "" : Integer.toString(row % 11);
      records.add(
          List.of(NumberColumn.format(row / 8.0 - 20), count, LABELS.get(row % LABELS.size())));
    }
    return supportsText() ? records : records.stream().map(cells -> cells.subList(0, 2)).toList();
  }

  private List<TableFormat> listFormats() {
    List<TableFormat> formats = new ArrayList<>(Plugins.load().getAll(TableFormat.class));
    formats.removeIf(installed -> installed.name().equals(format().name()));
    formats.add(format());
    return formats;
  }

  private static TableReader createReader(List<TableFormat> formats) {
    return new TableReader().withPlugins(new Plugins(formats));
  }

  private static List<List<String>> toRecords(Table table) {
    List<List<String>> records = new ArrayList<>();
    records.add(table.columns().stream().map(Column::name).toList());
    IntStream.range(0, table.rowCount())
        .forEach(row -> records.add(table.columns().stream().map(c -> c.formatCell(row)).toList()));
    return records;
  }
}
