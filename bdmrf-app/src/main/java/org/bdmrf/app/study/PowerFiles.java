package org.bdmrf.app.study;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.inference.power.PowerCurve;
import org.bdmrf.io.figure.LineChart;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;

/** The table and the figure of a power analysis. */
public final class PowerFiles {
  private static final String TABLE = "power.csv";
  private static final String FIGURE = "power.svg";

  public static final List<String> NAMES = List.of(TABLE, FIGURE);

  private PowerFiles() {}

  /** The files by name, ready for an output directory. */
  public static Map<String, Content> of(PowerCurve curve) {
    Map<String, Content> files = new LinkedHashMap<>();
    files.put(TABLE, formatTable(curve));
    files.put(FIGURE, createChart(curve).draw());
    return files;
  }

  private static Content formatTable(PowerCurve curve) {
    return Csv.of(
        List.of(
            "rows",
            "sensitivity",
            "false_discovery_rate",
            "sensitivity_standard_error",
            "false_discovery_rate_standard_error",
            "edges",
            "true_edges"),
        csv -> {
          for (PowerCurve.Size size : curve.sizes()) {
            csv.number(size.rowCount())
                .number(size.sensitivity())
                .number(size.falseDiscoveryRate());
            csv.number(size.sensitivityError()).number(size.falseDiscoveryRateError());
            csv.number(size.edgeCount()).number(curve.trueEdgeCount()).endRow();
          }
        });
  }

  private static Chart createChart(PowerCurve curve) {
    List<PowerCurve.Size> sizes =
        curve.sizes().stream().sorted(Comparator.comparingInt(PowerCurve.Size::rowCount)).toList();
    double[] rowCounts = sizes.stream().mapToDouble(PowerCurve.Size::rowCount).toArray();
    List<LineChart.Line> lines =
        List.of(
            new LineChart.Line(
                "Sensitivity",
                rowCounts,
                sizes.stream().mapToDouble(PowerCurve.Size::sensitivity).toArray()),
            new LineChart.Line(
                "False discovery rate",
                rowCounts,
                sizes.stream().mapToDouble(PowerCurve.Size::falseDiscoveryRate).toArray()));
    Chart.Panel panel = new Chart.Panel("Recovery of " + curve.trueEdgeCount() + " edges", lines);
    return new Chart("power", "Rows", "Fraction of edges", List.of(panel), lines.size());
  }
}
