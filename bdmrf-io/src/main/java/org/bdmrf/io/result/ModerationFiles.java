package org.bdmrf.io.result;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.bdmrf.function.CovariateFunction;
import org.bdmrf.inference.moderation.HigherOrderTerm;
import org.bdmrf.inference.moderation.ModeratedFit;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.io.graph.EdgeStatus;
import org.bdmrf.io.graph.NetworkView;
import org.bdmrf.io.graph.NetworkViews;
import org.bdmrf.io.graph.NodeLabels;
import org.bdmrf.io.report.Prose;
import org.bdmrf.io.report.Section;
import org.bdmrf.io.report.SectionContent;
import org.bdmrf.io.report.Series;
import org.bdmrf.io.report.Topic;
import org.bdmrf.model.BlockGraph;

/** What moderation adds to a fit's files: the terms, and the networks at chosen values. */
public final class ModerationFiles {
  private static final String TERMS = "terms.csv";
  private static final String EDGES = "edges-by-moderator.csv";

  public static final List<String> NAMES = List.of(TERMS, EDGES);

  private static final String EXPLANATION =
      "A term's weight is how much the weight of the edge between two of its variables rises with"
          + " the product of the others. With a many-level variable it is a size, without a sign."
          + " A variable in tanh(…) acts through that bounded function.";

  private ModerationFiles() {}

  /** The files with the network at typical values of each named moderator in turn. */
  public static FitFiles add(FitFiles files, ModeratedFit fit) {
    List<Map<String, String>> settings = new ArrayList<>();
    for (String moderator : fit.moderation().moderators()) {
      fit.typicalValues(moderator).forEach(value -> settings.add(Map.of(moderator, value)));
    }
    return add(files, fit, settings);
  }

  /** The files with the network at each setting, which gives some moderators a value each. */
  public static FitFiles add(FitFiles files, ModeratedFit fit, List<Map<String, String>> settings) {
    TableBuilder<HigherOrderTerm> terms = tabulateTerms(fit.interactions());
    List<SectionContent> contents =
        new ArrayList<>(List.of(new SectionContent.Paragraph(fit.description())));
    if (fit.interactions().isEmpty()) {
      contents.add(new SectionContent.Paragraph("None was kept, so no edge's weight varies."));
    } else {
      contents.addAll(
          List.of(
              new SectionContent.Paragraph(EXPLANATION),
              terms.toSectionContent(files.createLabels())));
    }
    FitFiles described =
        files
            .withFile(TERMS, terms.toCsv())
            .withSection(new Section("Moderation", contents), fit.description())
            .withFinding(Topic.MODERATION, describe(fit, files.createLabels()));
    return settings.isEmpty() ? described : withNetworks(described, fit, settings);
  }

  /** A term as a product, such as "tanh(age) × sleep × mood". */
  public static String formatTerm(HigherOrderTerm term, UnaryOperator<String> label) {
    List<String> factors = new ArrayList<>();
    for (HigherOrderTerm.Multiplicand factor : term.factors()) {
      CovariateFunction function = factor.function();
      factors.add(
          function == null
              ? label.apply(factor.variable())
              : function.name() + "(" + factor.variable() + ")");
    }
    return String.join(" × ", factors);
  }

  private static String describe(ModeratedFit fit, NodeLabels labels) {
    List<HigherOrderTerm> terms = fit.interactions();
    Function<HigherOrderTerm, String> describeTerm =
        term -> {
          List<String> names = term.variables().stream().map(labels::format).toList();
          int count = names.size();
          return "the edge "
              + names.get(count - 2)
              + " – "
              + names.getLast()
              + (!term.signed() || count > 3
                  ? " changes"
                  : term.weight() > 0 ? " is more positive" : " is more negative")
              + (count == 3
                      && term.signed()
                      && labels.getLevel(term.variables().getFirst()).isEmpty()
                  ? " with higher "
                  : " with ")
              + Prose.join(names.subList(0, count - 2), "and");
        };
    return terms.isEmpty()
        ? "No edge was found to depend on another variable."
        : Prose.formatCount(terms.size(), "higher-order term")
            + ". Clearest: "
            + Prose.listExamples(terms, describeTerm)
            + ". The strengths quoted in these findings are those at the moderators' means.";
  }

  private static FitFiles withNetworks(
      FitFiles files, ModeratedFit fit, List<Map<String, String>> settings) {
    NetworkViews views = new NetworkViews(files.analysis());
    Map<String, List<Edge>> edges = new LinkedHashMap<>();
    List<NetworkView> shown = new ArrayList<>();
    for (Map<String, String> setting : settings) {
      String title =
          setting.entrySet().stream()
              .map(entry -> entry.getKey() + " = " + entry.getValue())
              .collect(Collectors.joining(", "));
      Network network = fit.at(setting);
      edges.put(title, network.edges());
      NetworkView view = views.create(title, network.edges(), fit.fit().estimate().pairs().rows());
      shown.add(
          views.mergeLags(
              view.withStatuses((edge, status) ->
                  fit.isModerated(edge, setting.keySet()) ? EdgeStatus.MODERATED : status)));
    }
    List<String> names = settings.stream().flatMap(s -> s.keySet().stream()).distinct().toList();
    BlockGraph graph = fit.data().graph();
    boolean ordered =
        names.size() == 1
            && graph.variable(graph.indexOf(names.getFirst())).family().levels().isEmpty();
    return files
        .withFile(EDGES, NetworkTables.formatSeries("at", edges, files.evidenceColumn()))
        .withSeries(new Series(String.join(", ", names), shown, ordered));
  }

  private static TableBuilder<HigherOrderTerm> tabulateTerms(List<HigherOrderTerm> terms) {
    TableBuilder<HigherOrderTerm> table =
        new TableBuilder<>(terms)
            .text("term", term -> formatTerm(term, UnaryOperator.identity()))
            .number("weight", HigherOrderTerm::weight)
            .number("q_value", HigherOrderTerm::qValue)
            .flag("signed", HigherOrderTerm::signed);
    int order = terms.stream().mapToInt(term -> term.factors().size()).max().orElse(3);
    for (int index = 0; index < order; index++) {
      int factorIndex = index;
      table.text(
          "variable_" + (factorIndex + 1),
          term -> factorIndex < term.factors().size() ? term.variables().get(factorIndex) : "");
    }
    return table;
  }
}
