package org.bdmrf.io.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.bdmrf.io.table.Tables.format;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;
import org.bdmrf.registry.Plugins;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableFormatTest {
  @TempDir Path directory;

  private record StubFormat(Predicate<TableSource> filter, Consumer<TableSink> content)
      implements TableFormat {
    @Override
    public String name() {
      return "stub";
    }

    @Override
    public boolean accepts(TableSource source) {
      return filter.test(source);
    }

    @Override
    public void read(TableSource source, TableSink sink) {
      content.accept(sink);
    }
  }

  private static TableReader createReader(
      Predicate<TableSource> filter, Consumer<TableSink> content) {
    return new TableReader()
        .withPlugins(
            new Plugins(List.of(new DelimitedTextFormat(), new StubFormat(filter, content))));
  }

  @Test
  void typedColumnsKeepTheirLevelsAndTakeOnlyDeclaredMissingMarkers() {
    TableReader reader =
        createReader(
            source -> source.path().isPresent(),
            sink -> {
              sink.addColumn(
                  new LabelColumn(
                      "x", List.of("low", "refused", "NA", "high"), new int[] {3, 1, 2, 0}));
              sink.addColumn(new NumberColumn("y", new double[] {1, -99, 3, 4}));
            });
    Table table = reader.withMissing(List.of("-99", "refused")).read(directory).table();
    assertThat(format(table)).containsExactly("x $ high||NA|low", "y # 1||3|4");
    assertThat(table.column("x").asLabels().levels()).containsExactly("low", "NA", "high");
  }

  @Test
  void typedColumnsCanBeTransposed() {
    TableReader reader =
        createReader(
            _ -> true,
            sink -> {
              sink.addColumn(LabelColumn.of("gene", List.of("TP53", "MYC")));
              sink.addColumn(new NumberColumn("a", new double[] {1.5, Double.NaN}));
              sink.addColumn(new NumberColumn("b", new double[] {3, 4}));
            });
    assertThat(
            format(reader.withOrientation(Orientation.VARIABLES_IN_ROWS).read(directory).table()))
        .containsExactly("(row id) $ a|b", "TP53 # 1.5|3", "MYC # |4");
  }

  @Test
  void theOrientationOfTypedColumnsIsChecked() {
    TableReader reader =
        createReader(
            _ -> true,
            sink -> {
              sink.addColumn(LabelColumn.of("gene", List.of("TP53")));
              List.of("a", "b", "c")
                  .forEach(name -> sink.addColumn(new NumberColumn(name, new double[] {2})));
            });

    assertThatThrownBy(() -> reader.read(directory)).hasMessageContaining("looks transposed");
    assertThat(format(reader.withOrientation(Orientation.DETECTED).read(directory).table()))
        .containsExactly("(row id) $ a|b|c", "TP53 # 2|2|2");
  }

  @Test
  void aFormatIsChosenBySuffixAndItsFailureNamesTheFile() throws IOException {
    TableReader reader =
        createReader(
            source -> source.hasSuffix(".mtx"),
            _ -> {
              throw new IllegalStateException("bad header");
            });
    assertThat(format(reader.read(Files.writeString(directory.resolve("t.csv"), "a\n1\n")).table()))
        .containsExactly("a # 1");
    Path matrix = Files.writeString(directory.resolve("t.MTX.gz"), "a\n1\n");
    assertThatThrownBy(() -> reader.read(matrix))
        .isInstanceOf(InputException.class)
        .hasMessageContainingAll("t.MTX.gz", "bad header");
  }
}
