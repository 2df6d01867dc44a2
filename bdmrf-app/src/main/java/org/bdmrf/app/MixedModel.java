package org.bdmrf.app;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.data.Table;
import org.bdmrf.io.mixed.MixedModelFiles;
import org.bdmrf.io.mixed.MixedModelJson;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.OutputDirectory;
import org.bdmrf.io.table.TableFile;
import org.bdmrf.io.table.TableReader;
import org.bdmrf.mixedmarkov.graph.Conditioning;
import org.bdmrf.mixedmarkov.learning.LearnedTables;
import org.bdmrf.mixedmarkov.learning.RowPosteriors;
import org.bdmrf.mixedmarkov.learning.TableLearner;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Node;
import org.bdmrf.mixedmarkov.model.Posterior;
import org.bdmrf.mixedmarkov.query.Inference;
import org.bdmrf.mixedmarkov.query.Method;
import org.bdmrf.mixedmarkov.query.Satisfiability;
import org.bdmrf.mixedmarkov.sampled.SamplingSettings;

/** A mixed Markov model under any evidence, with its operations. */
public final class MixedModel implements GenerativeModel {
  private final Bdmrf bdmrf;
  private final Posterior posterior;

  MixedModel(Bdmrf bdmrf, Posterior posterior) {
    this.bdmrf = bdmrf;
    this.posterior = posterior;
  }

  static Result<LearnedTables> learnTables(
      Bdmrf bdmrf, DataSource data, Path structure, long seed) {
    RunLog log = bdmrf.startLog();
    MixedMarkovModel model = MixedModelFiles.readStructure(structure);
    TableFile file = data.withHash().read(bdmrf.plugins(), log);
    model.variables().forEach(node -> requireReadableStates(node, file.table()));
    LearnedTables learned = new TableLearner(bdmrf.engine(), seed).fit(file.table(), model);
    Summaries.addLearnedTables(learned, log);
    Content json =
        MixedModelJson.write(learned.model(), Provenance.of(file, seed, data.reader().toString()));
    List<Path> inputs = Stream.concat(data.listFiles().stream(), Stream.of(structure)).toList();
    return new Result<>(
        () -> learned,
        log,
        directory -> OutputDirectory.at(directory, inputs).write(Map.of(Bdmrf.MODEL_FILE, json)));
  }

  public Posterior posterior() {
    return posterior;
  }

  /** Also observes the given states, by variable. */
  public MixedModel observe(Map<String, String> states) {
    return new MixedModel(bdmrf, posterior.given(states));
  }

  /** Observes the variables of a UAI evidence file, in place of any earlier evidence. */
  public MixedModel withEvidence(Path file) {
    if (Files.isRegularFile(file) && file.toFile().length() == 0) {
      bdmrf
          .startLog()
          .addDiagnostic(
              Diagnostic.of(
                  Diagnostic.Kind.INPUT_INTERPRETED, "%s is empty, so it observes nothing.", file));
    }
    return new MixedModel(bdmrf, MixedModelFiles.readEvidence(file, posterior.model()));
  }

  /** The queries for marginals, a most probable configuration and the partition function. */
  public Inference infer(Method method, SamplingSettings settings) {
    return new Inference(posterior, method, settings, bdmrf.engine());
  }

  /** The model of the unobserved variables. */
  public MixedMarkovModel condition() {
    return Conditioning.condition(posterior);
  }

  @Override
  public boolean hasVariable(String name) {
    return posterior.model().has(name);
  }

  @Override
  public int countPointers() {
    MixedMarkovModel model = posterior.model();
    return (int) IntStream.range(0, model.variables().size()).filter(model::isAddress).count();
  }

  @Override
  public String checkNormalizability() {
    Satisfiability answer = Satisfiability.of(posterior.model());
    answer.require();
    return answer.explain();
  }

  @Override
  public TableResult simulate(SimulationRequest request) {
    if (!request.interventions().isEmpty()) {
      throw new InputException(
          "A mixed Markov model has no parents, so use %s and not %s.",
          Setting.CONDITIONS, Setting.INTERVENTIONS);
    }
    SamplingSettings settings =
        SamplingSettings.DEFAULT
            .withSeed(request.seed())
            .withSampler(bdmrf.plugins().sampler(Posterior.class, request.sampler()));
    Table table =
        new Inference(
                posterior.given(request.conditions()), Method.AUTOMATIC, settings, bdmrf.engine())
            .simulate(request.rowCount());
    return TableResult.of(table, bdmrf.startLog(), List.of());
  }

  /** Each variable's exact distribution given each row, which is the only evidence. */
  public MixedPredictions predict(DataSource data) {
    RunLog log = bdmrf.startLog();
    MixedMarkovModel model = posterior.model();
    Table table =
        data.withReader(data.reader().withSourceText(name -> !model.has(name)))
            .read(bdmrf.plugins(), log)
            .table();
    model.variables().forEach(node -> requireReadableStates(node, table));
    RowPosteriors posteriors = new RowPosteriors(model, table, bdmrf.engine());
    return new MixedPredictions(
        posteriors.tabulateStates(), posteriors::tabulatePointers, log, data.listFiles());
  }

  /** A state that is spelled like a missing value would silently be summed over. */
  private static void requireReadableStates(Node node, Table table) {
    Optional<String> state =
        node.states().stream().filter(TableReader::isAlwaysMissing).findFirst();
    if (state.isPresent() && table.findColumn(node.name()).isPresent()) {
      throw new InputException(
          "The state '%s' of '%s' reads as a missing value in %s. Rename it in both files.",
          state.get(), node.name(), table.source());
    }
  }
}
