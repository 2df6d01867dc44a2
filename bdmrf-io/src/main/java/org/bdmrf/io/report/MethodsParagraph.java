package org.bdmrf.io.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.family.Transform;
import org.bdmrf.inference.analysis.Analysis;
import org.bdmrf.inference.analysis.SampleSummary;
import org.bdmrf.inference.network.Network;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.result.Fit;
import org.bdmrf.inference.result.HiddenFactor;
import org.bdmrf.inference.settings.PairSettings;
import org.bdmrf.inference.time.Baselines;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.Variable;
import org.bdmrf.plugin.Reference;
import org.bdmrf.selection.SelectionSummary;

/**
 * A paragraph for a paper's methods section, with the works that it cites in alphabetical order.
 */
public record MethodsParagraph(String text, List<Reference> references) {
  private static final int MAX_NAMED_COVARIATES = 12;

  public MethodsParagraph {
    references =
        references.stream().distinct().sorted(Comparator.comparing(Reference::entry)).toList();
  }

  /** Describes what was really done: every number and name comes from the analysis. */
  public static MethodsParagraph of(Analysis analysis) {
    return new MethodsParagraph("", List.of())
        .plus(describeModel(analysis), Bibliography.MODEL)
        .plus(describeData(analysis.sampleSummary()))
        .withImputation(analysis)
        .withEstimation(analysis)
        .plus(describeEdges(analysis.network(), analysis.fit()))
        .plus(analysis.fit().estimate().pairs().summarize())
        .plus(describeJointModel(analysis.fit()))
        .plus(
            "We tested the fit of each variable's conditional distribution, and combined the tests by Simes' rule")
        .plus(Findings.describeFit(analysis))
        .withMeasures(analysis)
        .plus(
            "Nodes were placed by a force-directed layout, with each block and community kept together.",
            Bibliography.LAYOUT);
  }

  /** Adds a sentence. Any citations go before its full stop. */
  public MethodsParagraph plus(String sentence, Reference... cited) {
    String added = sentence.strip();
    if (added.isEmpty()) {
      return this;
    }
    added = added.endsWith(".") ? added.substring(0, added.length() - 1) : added;
    if (cited.length > 0) {
      List<String> citations = Stream.of(cited).map(Reference::citation).sorted().toList();
      added += " (" + String.join("; ", citations) + ")";
    }
    List<Reference> all = Stream.concat(references.stream(), Stream.of(cited)).toList();
    return new MethodsParagraph((text + " " + added + ".").strip(), all);
  }

  /** Adds the families, the blocks, the covariates, the selection and the strengths. */
  MethodsParagraph withEstimation(Analysis analysis) {
    return plus(describeFamilies(analysis.variables()))
        .plus(describeBlocks(analysis.fit().estimate().conditionals().graph()))
        .plus(describeCovariates(listCovariates(analysis.fit())))
        .withSelection(analysis.fit().selection())
        .withEvidence(analysis.fit().estimate().pairs().settings());
  }

  private MethodsParagraph withImputation(Analysis analysis) {
    if (analysis.sampleSummary().missingFraction() == 0) {
      return this;
    }
    return plus(
        "No row was deleted: missing values were multiply imputed by chained sparse regressions,"
            + " assuming that they were missing at random",
        Bibliography.IMPUTATION);
  }

  /** The description's first sentence names the method, so the citation follows that one. */
  private MethodsParagraph withSelection(SelectionSummary selection) {
    Reference[] cited = selection.references().toArray(Reference[]::new);
    String description = selection.description();
    int end = (description + ". ").indexOf(". ");
    return plus(description.substring(0, end), cited)
        .plus(description.substring(Math.min(description.length(), end + 1)));
  }

  private MethodsParagraph withEvidence(PairSettings settings) {
    String estimated =
        "Strengths were estimated for all pairs, given all other variables where the rows allowed";
    return (settings.shrinksStrengths()
            ? plus(
                estimated + ", and shrunk by empirical Bayes to remove selection bias",
                Bibliography.SHRINKAGE)
            : plus(estimated))
        .plus(
            "A pair without an edge counted as absent if two one-sided tests at 5% showed its strength to be negligible");
  }

  private MethodsParagraph withMeasures(Analysis analysis) {
    String parts =
        analysis.groups().kind().equals("community")
            ? "communities"
            : analysis.groups().kind() + "s";
    return plus(
            "Predictability is R² for numeric variables and normalised accuracy for categorical"
                + " ones, computed on the fitted rows"
                + (analysis.heldOutPredictability().isEmpty() ? "" : " and on held-out rows"),
            Bibliography.PREDICTABILITY)
        .plus(
            "From the edge strengths we computed node strength, closeness, betweenness and"
                + " expected influence, and their bridge versions between "
                + parts,
            Bibliography.CENTRALITY,
            Bibliography.INFLUENCE,
            Bibliography.BRIDGES)
        .plus(
            "Communities were found by the Louvain method on absolute strengths",
            Bibliography.COMMUNITIES);
  }

  private static String describeJointModel(Fit fit) {
    return fit.diagnostics().stream()
            .anyMatch(note -> note.kind() == Diagnostic.Kind.WEIGHTS_SHRUNK)
        ? "For prediction and simulation, some weights were shrunk until they defined a joint distribution that can be sampled; the reported edges were not changed"
        : "";
  }

  private static String describeModel(Analysis analysis) {
    Map<String, String> provenance = analysis.fit().model().provenance();
    String version = provenance.containsKey("version") ? " " + provenance.get("version") : "";
    String seed = provenance.containsKey("seed") ? " (seed " + provenance.get("seed") + ")" : "";
    String kind = analysis.blocks().labels().size() > 1 ? "block-directed" : "mixed";
    return ("Using bdmrf" + version + seed + ", we estimated the conditional dependencies among ")
        + (Prose.formatCount(analysis.countVariables(), "variable")
            + " as a "
            + kind
            + " Markov random field");
  }

  private static String describeData(SampleSummary sample) {
    String sentence = "The data had " + Prose.formatCount(sample.rowCount(), "row");
    if (sample.clusters().isKnown()) {
      sentence += " in " + Prose.formatCount(sample.clusters().countClusters(), "cluster");
      sentence +=
          sample.clusters().isOfDuplicates()
              ? " of identical rows"
              : " by " + sample.clusters().column();
    }
    if (sample.weighted()) {
      sentence += ", weighted to an effective sample size of ";
      sentence += String.format(Locale.ROOT, "%,.0f", sample.sampleSize());
    }
    if (sample.missingFraction() == 0) {
      return sentence + " and no missing values";
    }
    return sentence
        + "; "
        + Prose.formatPercent(sample.missingFraction())
        + " of the cells were missing";
  }

  private static String describeFamilies(List<Variable> variables) {
    Map<String, Integer> counts = new LinkedHashMap<>();
    for (Variable variable : variables) {
      String transform =
          variable.transform() instanceof Transform.Identity
              ? ""
              : " after a " + variable.transform().name() + " transform";
      counts.merge(capitalizeFamily(variable.family().name()) + transform, 1, Integer::sum);
    }
    List<String> parts = new ArrayList<>();
    counts.forEach(
        (family, n) -> parts.add(family + " (" + Prose.formatCount(n, "variable") + ")"));
    return "Each variable's conditional distribution was modelled as " + Prose.join(parts, "or");
  }

  private static String capitalizeFamily(String family) {
    String name = family;
    for (String proper : List.of("Gaussian", "Bernoulli", "Ising", "Poisson")) {
      name = name.replace(proper.toLowerCase(Locale.ROOT), proper);
    }
    return name.replace("-P", " P").replace("negative-", "negative ");
  }

  private static String describeBlocks(BlockGraph graph) {
    List<Block> blocks = graph.blocks().stream().filter(block -> !block.covariates()).toList();
    List<String> names = blocks.stream().map(Block::name).toList();
    List<String> parts = new ArrayList<>();
    for (Block block : blocks) {
      List<String> parents = block.parents().stream().filter(names::contains).toList();
      String given = parents.isEmpty() ? "" : ", conditional on " + Prose.join(parents, "and");
      parts.add(
          block.name()
              + " ("
              + Prose.formatCount(block.variables().size(), "variable")
              + given
              + ")");
    }
    return parts.size() < 2
        ? ""
        : "The blocks were "
            + Prose.join(parts, "and")
            + "; edges are undirected within a block and directed from parent to child blocks";
  }

  /** The covariates' names, or their count if they are many. Hidden factors are not among them. */
  static List<String> listCovariates(Fit fit) {
    Set<String> factors =
        fit.factors().stream().map(HiddenFactor::name).collect(Collectors.toSet());
    List<String> names =
        fit.estimate().conditionals().graph().blocks().stream()
            .filter(Block::covariates)
            .flatMap(block -> block.variables().stream().map(Variable::name))
            // Baselines serve prediction, and not the reported edges.
            .filter(name -> !Baselines.isBaseline(name) && !factors.contains(name))
            .toList();
    return names.size() > MAX_NAMED_COVARIATES
        ? List.of(Prose.formatCount(names.size(), "covariate"))
        : names;
  }

  private static String describeCovariates(List<String> names) {
    return names.isEmpty()
        ? ""
        : "Every node was adjusted, without penalty, for " + Prose.join(names, "and");
  }

  private static String describeEdges(Network network, Fit fit) {
    long untested = network.edges().stream().filter(fit::isUntested).count();
    long directed = network.edges().stream().filter(Edge::directed).count();
    long curved = network.edges().stream().filter(Edge::curved).count();
    return "The network has "
        + Prose.formatCount(network.edges().size(), "edge")
        + (directed == 0
            ? ""
            : ", " + String.format(Locale.ROOT, "%,d", directed) + " of them directed")
        + (curved == 0 ? "" : ", " + String.format(Locale.ROOT, "%,d", curved) + " of them curved")
        + (untested == 0
            ? ""
            : String.format(Locale.ROOT, ", %,d of them kept without a test", untested))
        + ". An edge's strength is its weight on a unit-free scale, which between Gaussian"
        + " variables is the partial correlation";
  }
}
