package org.example.extensions;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bdmrf.format.TableFormat;
import org.bdmrf.registry.Plugins;
import org.bdmrf.testkit.TableFormatContract;

class LtsvFormatTest extends TableFormatContract {
  @Override
  protected TableFormat format() {
    return Plugins.load().get(TableFormat.class, "ltsv");
  }

  @Override
  protected Path write(List<List<String>> records, Path directory) throws IOException {
    List<String> lines =
        records.stream().skip(1).map(row -> formatRow(records.getFirst(), row)).toList();
    return Files.write(directory.resolve("table.ltsv"), lines);
  }

  private static String formatRow(List<String> labels, List<String> cells) {
    return IntStream.range(0, labels.size())
        .mapToObj(i -> labels.get(i) + ":" + cells.get(i))
        .collect(Collectors.joining("\t"));
  }
}
