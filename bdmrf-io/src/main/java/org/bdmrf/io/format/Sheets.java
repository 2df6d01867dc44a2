package org.bdmrf.io.format;

import static org.bdmrf.data.Diagnostic.Kind.INPUT_INTERPRETED;

import java.util.List;
import java.util.stream.IntStream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Spelling;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;

/** Selects one of a file's tables, by {@link TableSource#sheet} or else the first. */
final class Sheets {
  private Sheets() {}

  static String select(List<String> available, TableSource source, TableSink sink) {
    if (available.isEmpty()) {
      throw new InputException("%s holds no features. Export it again.", source.name());
    }
    String selected = source.sheet().orElse(available.getFirst());
    if (!available.contains(selected)) {
      throw new InputException(
          "%s has no table '%s'. %s",
          source.name(), selected, Spelling.formatSuggestion(selected, available));
    }
    if (source.sheet().isEmpty() && available.size() > 1) {
      sink.report(
          Diagnostic.of(
              INPUT_INTERPRETED,
              "Read '%s'. The file also has %s; choose one with %s.",
              selected,
              Spelling.formatNames(available.subList(1, available.size())),
              Setting.SHEET));
    }
    return selected;
  }

  /**
   * The names of 10x Genomics features, with an empty one for each of another type than the
   * selected. Each assay has a sequencing depth of its own, so it is a table of its own.
   */
  static List<String> selectFeatures(
      List<String> names, List<String> types, TableSource source, TableSink sink) {
    String selected = select(types.stream().distinct().toList(), source, sink);
    return IntStream.range(0, names.size())
        .mapToObj(index -> types.get(index).equals(selected) ? names.get(index) : "")
        .toList();
  }
}
