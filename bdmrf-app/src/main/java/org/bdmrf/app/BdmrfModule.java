package org.bdmrf.app;

import com.google.inject.AbstractModule;
import com.google.inject.Provider;
import com.google.inject.Scopes;
import java.nio.file.Path;
import java.util.List;
import org.bdmrf.inference.learning.Learner;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.Progress;

/**
 * Binds {@link Plugins}, {@link Engine} and {@link Progress}, and the {@link Bdmrf} and {@link
 * Learner} that use them. Install it, or replace a binding with {@code Modules.override(new
 * BdmrfModule()).with(yours)}.
 */
public final class BdmrfModule extends AbstractModule {
  private final EngineChoice choice;
  private final int threads;
  private final List<Path> pluginDirectories;
  private final Progress progress;

  /** Uses every core and the plugins on the module path and class path, silently. */
  public BdmrfModule() {
    this(Runtime.getRuntime().availableProcessors(), List.of(), Progress.NONE);
  }

  /** Also takes plugins from the jars in the given directories. */
  public BdmrfModule(int threads, List<Path> pluginDirectories, Progress progress) {
    this(EngineChoice.LOCAL, threads, pluginDirectories, progress);
  }

  /** Also chooses where tasks run. The threads serve the work that stays in this process. */
  public BdmrfModule(
      EngineChoice choice, int threads, List<Path> pluginDirectories, Progress progress) {
    this.choice = choice;
    this.threads = threads;
    this.pluginDirectories = List.copyOf(pluginDirectories);
    this.progress = progress;
  }

  @Override
  protected void configure() {
    // Provides methods would cost a cold JVM a generated class for each annotation that Guice
    // reads.
    Provider<PluginLoader> loader = getProvider(PluginLoader.class);
    Provider<Plugins> plugins = getProvider(Plugins.class);
    Provider<Engine> engine = getProvider(Engine.class);
    Provider<Progress> listener = getProvider(Progress.class);
    bind(Progress.class).toInstance(progress);
    bind(PluginLoader.class)
        .toProvider(() -> PluginLoader.load(pluginDirectories))
        .in(Scopes.SINGLETON);
    bind(Plugins.class).toProvider(() -> loader.get().plugins());
    bind(Engine.class)
        .toProvider(() ->
            choice.open(plugins.get(), loader.get(), new LocalEngine(threads, listener.get())))
        .in(Scopes.SINGLETON);
    bind(Learner.class)
        .toProvider(
            () -> new Learner(plugins.get().estimator(Bdmrf.DEFAULT_ESTIMATOR), engine.get()));
    bind(Bdmrf.class).toProvider(() -> new Bdmrf(plugins.get(), engine.get()));
  }
}
