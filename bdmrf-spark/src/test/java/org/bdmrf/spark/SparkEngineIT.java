package org.bdmrf.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.Serializable;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.bdmrf.app.Example;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.inference.result.Edge;
import org.bdmrf.inference.settings.FitSettings;
import org.bdmrf.inference.settings.Selection;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.model.Dataset;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.EngineProvider;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;
import org.bdmrf.task.Task;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;

/** The engine, on two executor processes. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class SparkEngineIT {
  private static final LocalEngine LOCAL = new LocalEngine();

  private static Cluster cluster;
  private static JavaSparkContext context;
  private static ClassLoader loader;
  private static Plugins plugins;
  private static Engine spark;
  private static Dataset data;

  @BeforeAll
  static void start(@TempDir Path directory) throws IOException {
    Path plugin = Jars.buildBinomialPlugin(directory);
    loader = new URLClassLoader(new URL[] {plugin.toUri().toURL()});
    plugins = Plugins.load(loader);
    cluster = new Cluster(directory);
    Cluster.SETTINGS.forEach(System::setProperty);
    List<Path> jars = List.of(plugin, Jars.buildTestJar(directory));
    context =
        SparkProvider.connect(
            new EngineProvider.Request(Optional.of(cluster.url()), jars, loader, LOCAL));
    spark = new SparkEngine(context, LOCAL, loader);
    // Large enough for the solver to choose its vector kernels.
    Table table = Example.table(3000, 1, plugins, LOCAL);
    TableSpec spec =
        new TableSpec()
            .block("genes", "mut_*")
            .block("rest", "rna_*", "clin_*")
            .family("rna_ESR1", "binomial");
    data = spec.describe(table, plugins, spark).dataset();
  }

  @AfterAll
  static void stop() {
    if (context != null) {
      context.close();
    }
    cluster.close();
  }

  @Test
  void runsInTwoOtherProcessesThatHaveTheVectorApi() {
    assertThat(listExecutors()).hasSize(2).doesNotContain(ProcessHandle.current().pid());
    Task<String, Boolean> present = name -> ModuleLayer.boot().findModule(name).isPresent();
    assertThat(spark.map("", "jdk.incubator.vector", Collections.nCopies(4, present)))
        .containsOnly(true);
  }

  @Test
  void deliversResultsInOrderUpToTheFirstError() {
    List<Task<Integer, Integer>> tasks = new ArrayList<>();
    IntStream.range(0, 25).forEach(i -> tasks.add(factor -> i * factor));
    tasks.add(_ -> {
      throw new InputException("Column 'x' is invalid.");
    });
    tasks.add(_ -> -1);
    List<Integer> results = new ArrayList<>();
    assertThatThrownBy(() -> spark.run("", 3, tasks, results::add))
        .isInstanceOf(InputException.class)
        .hasMessage("Column 'x' is invalid.");
    assertThat(results).isEqualTo(IntStream.range(0, 25).mapToObj(i -> 3 * i).toList());
  }

  /** Counts how often it is serialized here, and how often each of its copies is used. */
  private static final class CountingInput implements Serializable {
    private final transient AtomicInteger serializationCount = new AtomicInteger();
    private final AtomicInteger uses = new AtomicInteger();

    private Object writeReplace() {
      serializationCount.incrementAndGet();
      return this;
    }
  }

  @Test
  void sendsAnInputOnceUntilNewerOnesReplaceIt() {
    CountingInput input = new CountingInput();
    List<Task<CountingInput, Integer>> tasks =
        Collections.nCopies(4, copy -> copy.uses.getAndIncrement());
    List<Integer> earlierUses = new ArrayList<>(spark.map("", input, tasks));
    spark.map("", new CountingInput(), tasks);
    earlierUses.addAll(spark.map("", input, tasks));
    assertThat(input.serializationCount).hasValue(1);
    assertThat(Collections.frequency(earlierUses, 0)).isBetween(1, 2);

    spark.map("", new CountingInput(), tasks);
    spark.map("", new CountingInput(), tasks);
    spark.map("", input, tasks);
    assertThat(input.serializationCount).hasValue(2);
  }

  @Test
  void fitsAPluginFamilyToTheSameBitsAsLocalThreads() {
    assertThat(fitEdges(spark, new Selection.Fdr()))
        .isNotEmpty()
        .isEqualTo(fitEdges(LOCAL, new Selection.Fdr()));
  }

  @Test
  @Order(Integer.MAX_VALUE)
  void anExecutorKilledMidwayChangesNothing() {
    ProcessHandle executor = ProcessHandle.of(listExecutors().iterator().next()).orElseThrow();
    AtomicInteger steps = new AtomicInteger();
    Progress terminator =
        (_, _) ->
            () -> {
              if (steps.incrementAndGet() == 3) {
                assertThat(executor.destroyForcibly()).isTrue();
              }
            };
    Engine degraded = new SparkEngine(context, new LocalEngine(1, terminator), loader);
    Selection stars = new Selection.Stars(0.05, 24);
    assertThat(fitEdges(degraded, stars)).isNotEmpty().isEqualTo(fitEdges(LOCAL, stars));
    assertThat(executor.isAlive()).isFalse();
  }

  private static Set<Long> listExecutors() {
    Task<Integer, Long> pid = _ -> ProcessHandle.current().pid();
    return Set.copyOf(spark.map("", 0, Collections.nCopies(8, pid)));
  }

  private static List<Edge> fitEdges(Engine engine, Selection selection) {
    return createLearner(engine).fit(data, FitSettings.DEFAULT.withSelection(selection)).edges();
  }

  private static Learner createLearner(Engine engine) {
    return new Learner(plugins.estimator("lasso"), engine);
  }
}
