package org.bdmrf.app;

import java.util.Optional;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.registry.Plugins;
import org.bdmrf.task.Engine;
import org.bdmrf.task.EngineProvider;
import org.bdmrf.task.LocalEngine;
import org.bdmrf.task.LocalEngineProvider;

/**
 * Where tasks run.
 *
 * @param name the name of an {@link EngineProvider}
 * @param master the cluster's address, if one was given
 */
public record EngineChoice(String name, Optional<String> master) {
  public static final EngineChoice LOCAL =
      new EngineChoice(LocalEngineProvider.NAME, Optional.empty());

  Engine open(Plugins plugins, PluginLoader loader, LocalEngine local) {
    if (name.equals("spark")
        && plugins.getAll(EngineProvider.class).stream().noneMatch(p -> p.name().equals(name))) {
      throw new InputException(
          "%s spark needs the Spark add-on. Run 'mvn package' in bdmrf's source, and copy the"
              + " directory bdmrf-spark/target/spark into this installation, beside lib. On"
              + " Windows, use spark-submit. See docs/spark.md.",
          Setting.ENGINE);
    }
    return plugins
        .get(EngineProvider.class, name)
        .open(new EngineProvider.Request(master, loader.jars(), loader.loader(), local));
  }
}
