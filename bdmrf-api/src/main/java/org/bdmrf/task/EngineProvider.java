package org.bdmrf.task;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.bdmrf.plugin.Plugin;

/** Provides an {@link Engine} that users choose by name. */
public interface EngineProvider extends Plugin {
  /** Connects. The engine lasts as long as the process. */
  Engine open(Request request);

  /**
   * The settings of the engine to open.
   *
   * @param master the cluster's address, if one was given
   * @param pluginJars code that the tasks may need, beyond bdmrf's own
   * @param loader what loads that code in this process
   * @param local the threads for work that stays here, and the listener to progress
   */
  record Request(
      Optional<String> master, List<Path> pluginJars, ClassLoader loader, LocalEngine local) {}
}
