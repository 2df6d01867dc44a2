package org.bdmrf.app.study;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.bdmrf.io.figure.LineChart;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;

/** The figures of the paper's simulations, with their curves and areas as tables. */
public final class StudyFiles {
  public static final List<String> NAMES =
      List.of(
          "areas.csv",
          "curves.csv",
          "figure-4.svg",
          "figure-5.svg",
          "figure-6.svg",
          "figure-6-order.svg",
          "theorem-8.svg");

  private StudyFiles() {}

  /** Runs the study, and returns its files by name, ready for an output folder. */
  public static Map<String, Content> of(PaperStudy study) {
    List<Chart> rates = List.of(study.twoBlocks(), study.threeBlocks(), study.unknownOrder());
    List<Chart> figures = new ArrayList<>(rates);
    figures.add(study.learnedOrder());
    figures.add(study.exactRecovery());
    Map<String, Content> files = new LinkedHashMap<>();
    files.put(
        "areas.csv",
        formatTable(
            rates,
            List.of("area"),
            (row, line) -> row.get().number(Chart.computeArea(line)).endRow()));
    files.put("curves.csv", formatTable(figures, List.of("x", "y"), StudyFiles::writePoints));
    figures.forEach(figure -> files.put(figure.name() + ".svg", figure.draw()));
    return files;
  }

  /** Each line writes its own rows, which a supplier starts by naming it. */
  private static Content formatTable(
      List<Chart> figures, List<String> columns, BiConsumer<Supplier<Csv>, LineChart.Line> rows) {
    return Csv.of(
        Stream.concat(Stream.of("figure", "panel", "curve"), columns.stream()).toList(),
        csv -> {
          for (Chart figure : figures) {
            for (Chart.Panel panel : figure.panels()) {
              for (LineChart.Line line : panel.lines()) {
                rows.accept(
                    () -> csv.text(figure.name()).text(panel.title()).text(line.name()), line);
              }
            }
          }
        });
  }

  private static void writePoints(Supplier<Csv> row, LineChart.Line line) {
    for (int i = 0; i < line.x().length; i++) {
      row.get().number(line.x()[i]).number(line.y()[i]).endRow();
    }
  }
}
