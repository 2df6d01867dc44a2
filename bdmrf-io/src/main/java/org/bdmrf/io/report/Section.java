package org.bdmrf.io.report;

import java.util.List;
import org.bdmrf.io.figure.Figure;

/** A titled part of the report, below the network and its tables. */
public record Section(String title, List<SectionContent> contents) {
  public Section {
    contents = List.copyOf(contents);
  }

  /** A figure under a paragraph that explains it. */
  public static Section illustrate(String title, String explanation, Figure figure) {
    return new Section(
        title, new SectionContent.Paragraph(explanation), new SectionContent.Illustration(figure));
  }

  public Section(String title, SectionContent... contents) {
    this(title, List.of(contents));
  }
}
