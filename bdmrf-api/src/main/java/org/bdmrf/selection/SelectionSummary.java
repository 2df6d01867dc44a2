package org.bdmrf.selection;

import java.io.Serializable;
import java.util.List;
import org.bdmrf.plugin.Reference;

/**
 * How a graph was selected.
 *
 * @param brief the method in one line, for the console
 * @param description the method with its settings, as sentences for a paper
 * @param references the works to cite after the description's first sentence
 * @param evidence the column name of each edge's evidence, such as "q_value"; empty if there is
 *     none
 * @param curves the criterion against each tuning parameter
 */
public record SelectionSummary(
    String brief,
    String description,
    List<Reference> references,
    String evidence,
    List<SelectionCurve> curves)
    implements Serializable {
  public SelectionSummary {
    references = List.copyOf(references);
    curves = List.copyOf(curves);
  }

  /** A summary without evidence or curves, whose brief form is the description's first sentence. */
  public static SelectionSummary of(String description, Reference... references) {
    int end = description.indexOf(". ");
    String brief = end < 0 ? description : description.substring(0, end + 1);
    return new SelectionSummary(brief, description, List.of(references), "", List.of());
  }

  public SelectionSummary withEvidence(String evidence) {
    return new SelectionSummary(brief, description, references, evidence, curves);
  }

  public SelectionSummary withCurves(List<SelectionCurve> curves) {
    return new SelectionSummary(brief, description, references, evidence, curves);
  }
}
