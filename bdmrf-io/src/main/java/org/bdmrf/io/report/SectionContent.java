package org.bdmrf.io.report;

import java.util.List;
import org.bdmrf.data.Column;
import org.bdmrf.inference.analysis.FitCheck;
import org.bdmrf.io.figure.Figure;

/** What a section can show. All strings are plain text, never markup. */
public sealed interface SectionContent {
  record Paragraph(String text) implements SectionContent {}

  /** A table that the reader can sort, search and download. */
  record Rows(List<Column> columns) implements SectionContent {}

  /** A figure that the reader can download. */
  record Illustration(Figure figure) implements SectionContent {}

  /** A square of cells, one for each two labels, of which some are marked. */
  record Grid(String title, List<String> labels, boolean[][] marked) implements SectionContent {}

  /** Small histograms of observed against modeled frequencies. */
  record Distributions(List<FitCheck> checks) implements SectionContent {}
}
