package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bdmrf.inference.result.TransientEdge;
import org.bdmrf.io.report.Prose;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;
import org.bdmrf.io.report.Topic;
import org.bdmrf.model.Pointer;

/** What a search for pointers adds to a fit's files. */
public final class PointerFiles {
  public static final String NAME = "pointers.csv";

  private static final String METHOD =
      "Hidden pointers were sought as mixtures of regressions on one candidate each, fitted by expectation maximization.";
  private static final String EXPLANATION =
      "A variable with a hidden pointer depends on just one target in each row, or on none (nil). The weight holds in the rows that select the target,"
          + " and the context lists the variables that shift the choice. In the network, such an edge is transient, and is labeled with its probability.";

  private PointerFiles() {}

  /**
   * Adds a section, and the table of targets, which has only a header if no child has a pointer.
   */
  public static FitFiles add(FitFiles files) {
    List<TransientEdge> edges = files.analysis().fit().transientEdges();
    TableBuilder<TransientEdge> table =
        new TableBuilder<>(edges)
            .text("variable", TransientEdge::child)
            .text("target", TransientEdge::target)
            .number("probability", TransientEdge::probability)
            .number("weight", TransientEdge::weight)
            .text("context", edge -> String.join("; ", edge.context()));
    Section section =
        new Section(
            "Pointers",
            new SectionContent.Paragraph(EXPLANATION),
            table.toSectionContent(files.createLabels()));
    return files
        .withFile(NAME, table.toCsv())
        .withSection(section, METHOD)
        .withFinding(Topic.POINTERS, describe(edges));
  }

  private static String describe(List<TransientEdge> edges) {
    Map<String, List<String>> targets = new LinkedHashMap<>();
    for (TransientEdge edge : edges) {
      String target = edge.target().equals(Pointer.NIL) ? "none" : edge.target();
      targets
          .computeIfAbsent(edge.child(), _ -> new ArrayList<>())
          .add(target + " (" + Prose.formatPercent(edge.probability()) + " of rows)");
    }
    return targets.isEmpty()
        ? "No variable was found to switch between its candidate parents."
        : "A hidden pointer was found for "
            + Prose.formatCount(targets.size(), "variable")
            + ". In each row, "
            + Prose.listExamples(
                List.copyOf(targets.entrySet()),
                child -> child.getKey() + " follows " + Prose.join(child.getValue(), "or"))
            + ".";
  }
}
