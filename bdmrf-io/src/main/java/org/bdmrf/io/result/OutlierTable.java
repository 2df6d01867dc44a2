package org.bdmrf.io.result;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.result.OutlyingRow;
import org.bdmrf.io.report.Report;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;

/** The rows that some fits to one table down-weighted. */
record OutlierTable(List<OutlyingRow> rows) {
  static final String NAME = "outliers.csv";

  static OutlierTable of(List<Analysis> analyses) {
    return new OutlierTable(
        analyses.stream()
            .flatMap(analysis -> analysis.fit().estimate().outliers().stream())
            .sorted(Comparator.comparingInt(OutlyingRow::index))
            .toList());
  }

  TableBuilder<OutlyingRow> tabulate() {
    return new TableBuilder<>(rows)
        .number("row", row -> row.index() + 1)
        .number("weight", OutlyingRow::weight)
        .text("reason", row -> row.reason().name().toLowerCase(Locale.ROOT).replace('_', '-'));
  }

  /** Adds a section and a sentence of the methods, if any row was down-weighted. */
  Report addTo(Report report) {
    if (rows.isEmpty()) {
      return report;
    }
    String description = OutlyingRow.describe(rows);
    return report
        .withSection(
            new Section(
                "Outlying rows",
                new SectionContent.Paragraph(
                    description + " Rows are numbered from 1, without the header."),
                tabulate().toSectionContent()))
        .withMethods(report.methods().plus(description));
  }
}
