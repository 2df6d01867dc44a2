package org.bdmrf.inference.specification;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.LabelColumn;
import org.bdmrf.data.Message;
import org.bdmrf.data.Setting;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.inference.rating.RatingColumns;
import org.bdmrf.inference.specification.ColumnClassifier.Classification;
import org.bdmrf.inference.specification.ColumnPlan.Request;
import org.bdmrf.model.Block;
import org.bdmrf.model.BlockGraph;
import org.bdmrf.model.ClusterIndex;
import org.bdmrf.model.Dataset;
import org.bdmrf.model.RowWeights;
import org.bdmrf.model.Variable;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Task;

/** The classifications of all columns of a table, from which its dataset is assembled. */
record ColumnDecisions(ColumnPlan plan, List<Classification> classifications) {
  private static final String DEFAULT_BLOCK_NAME = "all";

  /** About a hundredth of a second of sorting: a smaller task does not repay its scheduling. */
  private static final int CELLS_PER_TASK = 200_000;

  static ColumnDecisions of(ColumnPlan plan, Plugins plugins, Engine engine) {
    List<ColumnClassifier> classifiers = createClassifiers(plan, plugins);
    int step = Math.max(1, CELLS_PER_TASK / Math.max(1, plan.table().rowCount()));
    List<Task<List<ColumnClassifier>, List<Classification>>> tasks = new ArrayList<>();
    for (int start = 0; start < classifiers.size(); start += step) {
      int from = start;
      tasks.add(
          all -> all.stream().skip(from).limit(step).map(ColumnClassifier::classify).toList());
    }
    List<Classification> classifications = new ArrayList<>();
    // Providers are not serializable, so this work cannot leave the process.
    engine.local().run("Choosing families", classifiers, tasks, classifications::addAll);
    new RedundancyFilter(classifiers, classifications).excludeColumns();
    classifySurvival(plan, plugins, classifiers, classifications);
    return new ColumnDecisions(plan, classifications);
  }

  /** Decides the declared outcomes, and makes an undeclared one a problem. */
  private static void classifySurvival(
      ColumnPlan plan,
      Plugins plugins,
      List<ColumnClassifier> classifiers,
      List<Classification> classifications) {
    for (SurvivalOutcome outcome : plan.outcomes()) {
      int index = plan.table().columns().indexOf(outcome.time());
      classifications.set(index, classifiers.get(index).classifyOutcome(outcome, plugins));
    }
    List<Column> statuses =
        classifiers.stream()
            .filter(ColumnClassifier::isAvailable)
            .map(ColumnClassifier::column)
            .filter(UndeclaredSurvival::isStatus)
            .toList();
    for (int index = 0; !statuses.isEmpty() && index < classifiers.size(); index++) {
      classifications.set(
          index, classifiers.get(index).rejectCensoredTime(classifications.get(index), statuses));
    }
  }

  List<ColumnDecision> decisions() {
    return classifications.stream().map(Classification::decision).toList();
  }

  DescribedTable assemble() {
    List<ColumnDecision> decisions = decisions();
    requireNoProblems(decisions);
    Map<String, double[]> valuesByName = new HashMap<>();
    Set<String> offsets = new HashSet<>();
    for (Classification classification : classifications) {
      valuesByName.put(classification.decision().name(), classification.values());
      if (classification.decision().role() == Role.OFFSET) {
        offsets.add(classification.decision().name());
      }
    }
    BlockGraph graph = new BlockGraph(createBlocks(decisions));
    List<double[]> values =
        graph.variables().stream().map(v -> valuesByName.get(v.name())).toList();
    Dataset dataset = new Dataset(graph, values, readWeights(decisions), offsets);
    return new DescribedTable(
        plan.table(), dataset.withClusters(findClusters(dataset, decisions)), decisions);
  }

  /** With frequencies, the user has already said which rows are several cases. */
  private ClusterIndex findClusters(Dataset data, List<ColumnDecision> decisions) {
    boolean findsDuplicates =
        plan.findsClusters()
            && decisions.stream().noneMatch(decision -> decision.role() == Role.FREQUENCIES);
    return plan.clusterIds()
        .map(ClusterIndex::of)
        .orElseGet(() -> findsDuplicates ? DuplicateRows.findClusters(data) : ClusterIndex.NONE);
  }

  private static List<ColumnClassifier> createClassifiers(ColumnPlan plan, Plugins plugins) {
    Map<String, FamilyChoice> choices = new HashMap<>();
    List<ColumnClassifier> classifiers = new ArrayList<>();
    List<Request> requests = plan.requests();
    ProfileWeights weights =
        ProfileWeights.of(requests, plan.table().rowCount(), plan.personIds().or(plan::clusterIds));
    RatingColumns ratings =
        new RatingColumns(
            requests.stream()
                .filter(
                    request -> request.role() == Role.VARIABLE || request.role() == Role.COVARIATE)
                .map(Request::column)
                .toList());
    for (Request request : requests) {
      FamilyChoice choice =
          choices.computeIfAbsent(
              request.entry().family(), _ -> parseFamily(request.entry(), plugins));
      if (request.role() == Role.COVARIATE
          && request.entry().family().isEmpty()
          && request.transform().isEmpty()) {
        choice = new FamilyChoice.Covariate(plugins.family("categorical"), choice);
      }
      boolean offset = request.role() == Role.OFFSET;
      classifiers.add(
          new ColumnClassifier(
              request,
              offset
                  ? new FamilyChoice.Exposure(plugins.getAll(FamilyProvider.class))
                  : withTransform(choice, request, plugins),
              weights,
              ratings));
    }
    return classifiers;
  }

  private static FamilyChoice withTransform(
      FamilyChoice choice, ColumnPlan.Request request, Plugins plugins) {
    return request.transform().isEmpty()
        ? choice
        : choice.withTransform(request.transform(), plugins);
  }

  private static FamilyChoice parseFamily(ColumnEntry entry, Plugins plugins) {
    try {
      return FamilyChoice.parse(entry.family(), plugins);
    } catch (InputException e) {
      throw new InputException("Column '%s': %s", entry.column(), e.message());
    }
  }

  private void requireNoProblems(List<ColumnDecision> decisions) {
    List<ColumnDecision> problems = new ArrayList<>(decisions);
    problems.removeIf(decision -> decision.role() != Role.PROBLEM);
    if (problems.isEmpty()) {
      return;
    }
    String others =
        problems.size() == 1
            ? ""
            : " In all, " + problems.size() + " columns have problems; inspect lists them.";
    boolean mayBeTransposed =
        problems.size() >= Math.max(3, decisions.size() - 1)
            && plan.table().column(problems.getFirst().name()) instanceof LabelColumn;
    throw new InputException(
        "%s: %s%s%s",
        plan.table().source(),
        problems.getFirst().reason(),
        others,
        mayBeTransposed
            ? Message.of(" If the table has its variables in rows, pass %s.", Setting.TRANSPOSE)
            : "");
  }

  private List<Block> createBlocks(List<ColumnDecision> decisions) {
    Map<String, List<String>> parents =
        plan.parents().isEmpty() ? Map.of(DEFAULT_BLOCK_NAME, List.of()) : plan.parents();
    List<Variable> covariates = new ArrayList<>();
    for (ColumnDecision decision : decisions) {
      if (decision.role() == Role.COVARIATE || decision.role() == Role.OFFSET) {
        covariates.add(decision.variable().orElseThrow());
      }
    }
    List<Block> blocks = new ArrayList<>(CovariateBlocks.of(covariates, parents.keySet()));
    List<String> covariateBlocks = blocks.stream().map(Block::name).toList();
    for (Map.Entry<String, List<String>> block : parents.entrySet()) {
      List<String> all = new ArrayList<>(covariateBlocks);
      all.addAll(block.getValue());
      blocks.add(new Block(block.getKey(), all, collectMembers(block.getKey(), decisions)));
    }
    for (ColumnDecision decision : decisions) {
      if (decision.role() == Role.SURVIVAL && decision.variable().isPresent()) {
        List<String> all = new ArrayList<>(covariateBlocks);
        all.addAll(plan.findOutcomeParents(decision.name()).orElse(List.copyOf(parents.keySet())));
        String name = plan.outcomes().size() == 1 ? "survival" : decision.name();
        blocks.add(
            new Block(
                new BlockGraph(blocks).createUniqueBlockName(name),
                all,
                List.of(decision.variable().get())));
      }
    }
    return blocks;
  }

  private List<Variable> collectMembers(String block, List<ColumnDecision> decisions) {
    List<Variable> members = new ArrayList<>();
    List<ColumnDecision> dropped = new ArrayList<>();
    for (ColumnDecision decision : decisions) {
      if (plan.parents().isEmpty() || decision.entry().block().equals(block)) {
        if (decision.role() == Role.VARIABLE) {
          members.add(decision.variable().orElseThrow());
        } else {
          dropped.add(decision);
        }
      }
    }
    if (members.isEmpty()) {
      throw new InputException(
          "%s: no variable remains%s. %s",
          plan.table().source(),
          plan.parents().isEmpty() ? "" : " in block '" + block + "'",
          String.join(" ", DescribedTable.describeExclusions(dropped)) + " Choose other columns.");
    }
    return members;
  }

  private RowWeights readWeights(List<ColumnDecision> decisions) {
    List<ColumnDecision> given = new ArrayList<>(decisions);
    given.removeIf(d -> d.role() != Role.WEIGHTS && d.role() != Role.FREQUENCIES);
    if (given.size() > 1) {
      throw new InputException(
          "Both '%s' and '%s' weigh the rows. Give one column of weights or of frequencies.",
          given.get(0).name(), given.get(1).name());
    }
    return given.isEmpty()
        ? RowWeights.equal(plan.table().rowCount())
        : NumberChecks.weights(plan.table().column(given.get(0).name()), given.get(0).role());
  }
}
