package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.PairEvidence;
import org.bdmrf.inference.result.PersonDifferences;
import org.bdmrf.inference.result.PersonWeights;
import org.bdmrf.inference.time.Lags;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NetworkViews;
import org.bdmrf.io.output.Csv;
import org.bdmrf.io.report.Findings;
import org.bdmrf.io.report.Prose;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;
import org.bdmrf.io.report.Series;
import org.bdmrf.io.report.Topic;
import org.bdmrf.model.Model;
import org.bdmrf.plugin.Reference;

/** What lags add to a fit's files. */
public final class LagFiles {
  /** The temporal and the contemporaneous edges. */
  public static final String NAME = "edges-by-lag.csv";

  /** The between-person edges. */
  public static final String BETWEEN_NAME = "edges-between.csv";

  /** Each person's temporal weights, which only {@link #addPersonWeights} adds. */
  public static final String PERSON_NAME = "edges-by-person.csv";

  private static final String SPREAD_COLUMN = "weight_sd";

  private static final Reference MULTILEVEL_VAR =
      new Reference(
          "Epskamp et al., 2018",
          "Epskamp, S., Waldorp, L. J., Mõttus, R., & Borsboom, D. (2018). The Gaussian graphical"
              + " model in cross-sectional and time-series data. Multivariate Behavioral Research,"
              + " 53(4), 453–480.");

  private LagFiles() {}

  /** The temporal, contemporaneous and between-person networks, if the model has lags. */
  public static FitFiles add(FitFiles files) {
    Model model = files.analysis().fit().model();
    return model.findStep(Lags.class).map(lags -> add(files, lags)).orElse(files);
  }

  /** Adds each person's temporal weights under their id, which is personal data. */
  public static FitFiles addPersonWeights(FitFiles files) {
    PersonDifferences people = files.analysis().fit().personDifferences();
    return files.withFile(
        PERSON_NAME,
        Csv.of(
            List.of("person", "from", "to", "weight"),
            csv -> {
              for (int person = 0; person < people.personIds().size(); person++) {
                for (PersonWeights weights : people.temporalWeights()) {
                  csv.text(people.personIds().get(person));
                  csv.text(weights.edge().from()).text(weights.edge().to());
                  csv.number(weights.weights()[person]).endRow();
                }
              }
            }));
  }

  private static FitFiles add(FitFiles files, Lags lags) {
    Analysis analysis = files.analysis();
    PersonDifferences people = analysis.fit().personDifferences();
    NetworkViews views = new NetworkViews(analysis);
    Map<String, List<Edge>> edges = new LinkedHashMap<>();
    Map<Edge, Double> spreads = new HashMap<>();
    List<NetworkView> shown = new ArrayList<>();
    List<String> findings = new ArrayList<>();
    for (int index = 0; index <= lags.order(); index++) {
      int lag = index;
      String title =
          lag == 0 ? "Contemporaneous" : lags.order() == 1 ? "Temporal" : "Temporal, lag " + lag;
      NetworkView view = views.selectLags(files.getView(), other -> other == lag).withTitle(title);
      if (lag > 0 && !people.temporalWeights().isEmpty()) {
        view.network()
            .edges()
            .forEach(edge ->
                spreads.put(
                    edge, people.findStandardDeviation(Lags.name(edge.from(), lag), edge.to())));
        view = view.withEdgeColumn(SPREAD_COLUMN, edge -> spreads.getOrDefault(edge, Double.NaN));
      }
      edges.put(Integer.toString(lag), view.network().edges());
      shown.add(view);
      findings.add(
          title
              + (lag == 0
                  ? ", at one occasion given the past: "
                  : ", from one occasion to a later one: ")
              + Findings.describeNetwork(view, lag == 0 ? "goes with" : "predicts"));
    }
    Collections.rotate(shown, -1);
    Collections.rotate(findings, -1);
    Map<String, ToDoubleFunction<Edge>> columns = new LinkedHashMap<>(files.evidenceColumn());
    if (!spreads.isEmpty()) {
      columns.put(SPREAD_COLUMN, edge -> spreads.getOrDefault(edge, Double.NaN));
    }
    files = files.withFile(NAME, NetworkTables.formatSeries("lag", edges, columns));
    if (people.hasBetweenNetwork()) {
      shown.add(views.createBetweenView("Between people"));
      long undecidedCount =
          people.betweenPairs().stream()
              .filter(pair -> pair.verdict() == PairEvidence.Status.UNDECIDED)
              .count();
      findings.add(
          "Between people's means: " + Findings.describeNetwork(shown.getLast(), "goes with"));
      files =
          files.withFinding(
              Topic.UNDECIDED,
              "Within people: "
                  + Findings.describeVerdicts(analysis.fit().estimate().pairs())
                  + "\nBetween people: "
                  + undecidedCount
                  + " of "
                  + Prose.formatCount(people.betweenPairs().size(), "pair")
                  + ".");
      files =
          files.withFile(
              BETWEEN_NAME,
              NetworkTables.formatEdges(people.betweenEdges(), files.evidenceColumn()));
    }
    return describe(
        files
            .withSeries(new Series("Network", shown, false))
            .withFinding(Topic.NETWORK, String.join("\n", findings)),
        lags,
        shown);
  }

  private static FitFiles describe(FitFiles files, Lags lags, List<NetworkView> views) {
    String method =
        "The reported networks are those of a vector autoregression of order "
            + lags.order()
            + " on the variables' sufficient statistics: temporal edges are given the rest of the"
            + " past only, and contemporaneous edges are partial correlations of the residuals";
    String explanation =
        "An arrow says that one variable predicts another later on; a loop, that it predicts itself."
            + " Lines join variables that go together at one occasion, given the past. Between people, an edge joins variables whose means go together, given the other means.";
    Predicate<Edge> isLoop = edge -> edge.from().equals(edge.to());
    List<SectionContent> contents = new ArrayList<>();
    contents.add(new SectionContent.Paragraph(method + ". " + explanation));
    contents.add(
        new TableBuilder<>(views)
            .text("network", NetworkView::title)
            .number("edges", view -> view.network().edges().size())
            .number(
                "self-loops",
                view -> (double) view.network().edges().stream().filter(isLoop).count())
            .toSectionContent());

    return files.withReport(report ->
        report
            .withSection(new Section("Lags", contents))
            .withMethods(report.methods().plus(method, MULTILEVEL_VAR)));
  }
}
