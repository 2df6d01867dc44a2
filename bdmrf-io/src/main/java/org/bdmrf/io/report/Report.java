package org.bdmrf.io.report;

import java.io.IOException;
import java.io.Writer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.layout.Layout;

/**
 * What the report shows. Start from {@link #of} and add to it.
 *
 * @param summary the size of the sample
 * @param findings the sentences that open the report
 * @param diagnostics shown above the network
 * @param layout one that was made for all networks of the series
 */
public record Report(
    String title,
    String summary,
    Map<Topic, String> findings,
    List<Diagnostic> diagnostics,
    Series series,
    Layout layout,
    List<Section> sections,
    MethodsParagraph methods) {
  public Report {
    findings = Collections.unmodifiableMap(new TreeMap<>(findings));
    diagnostics = List.copyOf(diagnostics);
    sections = List.copyOf(sections);
  }

  /** The report of one fit, under a title such as the data file's name. */
  public static Report of(String title, Analysis analysis, Layout layout) {
    return of(title, analysis, NetworkView.of(analysis), layout);
  }

  /** The same, with a given view of the fit. */
  public static Report of(String title, Analysis analysis, NetworkView view, Layout layout) {
    return new Report(
        title,
        Prose.formatCount(analysis.sampleSummary().rowCount(), "row"),
        Findings.of(analysis, view),
        analysis.fit().diagnostics(),
        Series.of(view),
        layout,
        FitSections.list(analysis),
        MethodsParagraph.of(analysis));
  }

  /** Shows other networks, or the same one with more columns. */
  public Report withSeries(Series series, Layout layout) {
    return new Report(title, summary, findings, diagnostics, series, layout, sections, methods);
  }

  /** Sets the finding on a topic. */
  public Report withFinding(Topic topic, String text) {
    Map<Topic, String> extended = new TreeMap<>(findings);
    extended.put(topic, text);
    return new Report(title, summary, extended, diagnostics, series, layout, sections, methods);
  }

  /** Adds a section after the others and before the methods. */
  public Report withSection(Section section) {
    List<Section> extended = Stream.concat(sections.stream(), Stream.of(section)).toList();
    return new Report(title, summary, findings, diagnostics, series, layout, extended, methods);
  }

  /** Adds diagnostics after the others. */
  public Report withDiagnostics(List<Diagnostic> more) {
    List<Diagnostic> extended = Stream.concat(diagnostics.stream(), more.stream()).toList();
    return new Report(title, summary, findings, extended, series, layout, sections, methods);
  }

  public Report withMethods(MethodsParagraph methods) {
    return new Report(title, summary, findings, diagnostics, series, layout, sections, methods);
  }

  /** Writes the page to a UTF-8 writer, which the caller closes. */
  public void write(Writer out) throws IOException {
    HtmlPage.write(this, out);
  }
}
