package org.bdmrf.app.study;

import java.util.List;
import java.util.Map;
import org.bdmrf.io.figure.Figure;
import org.bdmrf.io.figure.LineChart;

/**
 * Panels of curves whose heights are fractions. Every panel has the same curves' names.
 *
 * @param colorCount how many curves are solid; the later ones repeat their colors, dashed
 */
public record Chart(String name, String xLabel, String yLabel, List<Panel> panels, int colorCount) {
  /** One plot. */
  public record Panel(String title, List<LineChart.Line> lines) {}

  /** The area under a curve, by trapezoids. */
  public static double computeArea(LineChart.Line line) {
    double area = 0;
    for (int i = 1; i < line.x().length; i++) {
      area += (line.x()[i] - line.x()[i - 1]) * (line.y()[i] + line.y()[i - 1]) / 2;
    }
    return area;
  }

  public Figure draw() {
    return LineChart.drawPanels(
        yLabel + " against " + xLabel,
        panels.stream()
            .map(panel ->
                Map.entry(
                    panel.title(), new LineChart(xLabel, yLabel, false, panel.lines(), Double.NaN)))
            .toList(),
        colorCount);
  }
}
