package org.bdmrf.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.inject.Guice;
import com.google.inject.Injector;
import com.google.inject.util.Modules;
import java.util.ArrayList;
import java.util.List;
import org.bdmrf.data.Table;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.Progress;
import org.bdmrf.task.Task;
import org.junit.jupiter.api.Test;

class BdmrfModuleTest {
  @Test
  void anApplicationCanReplaceOneBinding() {
    List<String> labels = new ArrayList<>();
    Progress listener = (label, _) -> () -> labels.add(label);
    Injector injector =
        Guice.createInjector(
            Modules.override(new BdmrfModule())
                .with(binder -> binder.bind(Progress.class).toInstance(listener)));
    List<Task<Integer, Integer>> tasks = List.of(n -> n + 1, n -> n * 3);
    assertThat(injector.getInstance(Engine.class).map("sums", 2, tasks)).containsExactly(3, 6);
    assertThat(labels).containsExactly("sums", "sums");
  }

  @Test
  void theLearnerAndTheEntryPointUseTheBoundEngineAndPlugins() {
    Engine engine = Engine.sequential();
    Plugins plugins = Plugins.load();
    Injector injector =
        Guice.createInjector(
            Modules.override(new BdmrfModule())
                .with(binder -> {
                  binder.bind(Engine.class).toInstance(engine);
                  binder.bind(Plugins.class).toInstance(plugins);
                }));

    assertThat(injector.getInstance(Learner.class).engine()).isSameAs(engine);
    assertThat(injector.getInstance(Learner.class).estimator())
        .isSameAs(plugins.estimator("lasso"));
    assertThat(injector.getInstance(Bdmrf.class).engine()).isSameAs(engine);
    assertThat(injector.getInstance(Bdmrf.class).plugins()).isSameAs(plugins);
  }

  @Test
  void aFitReportsToTheBoundProgress() {
    List<String> labels = new ArrayList<>();
    Progress listener = (label, _) -> () -> labels.add(label);
    Table table = Example.table(50, 1, Plugins.load(), Engine.sequential());

    Guice.createInjector(new BdmrfModule(1, List.of(), listener))
        .getInstance(Bdmrf.class)
        .fit(table);

    assertThat(labels).isNotEmpty();
  }
}
