package org.bdmrf.app;

import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.FindException;
import java.lang.module.ModuleFinder;
import java.lang.module.ResolutionException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.plugin.Plugin;
import org.bdmrf.registry.Plugins;

/**
 * The plugins in directories of jars. Modular plugins and the modules they require form a layer;
 * the other jars form a class path on top of it.
 *
 * @param plugins the application's own plugins, and those in the directories
 */
record PluginLoader(Plugins plugins, List<Path> jars, ClassLoader loader) {
  private static final ClassLoader APPLICATION = PluginLoader.class.getClassLoader();

  static PluginLoader load(List<Path> directories) {
    if (directories.isEmpty()) {
      return new PluginLoader(Plugins.load(), List.of(), APPLICATION);
    }
    List<PluginJar> jars =
        directories.stream().flatMap(f -> listJars(f).stream()).distinct().toList();
    requireDistinctProviders(jars, Plugins.load());
    ClassLoader loader = new URLClassLoader(toUrls(jars), createLayerLoader(jars));
    jars.forEach(jar -> requireLoadable(jar, loader));
    try {
      return new PluginLoader(
          Plugins.load(loader), jars.stream().map(PluginJar::file).toList(), loader);
    } catch (ServiceConfigurationError e) {
      String message = String.valueOf(e.getMessage());
      for (PluginJar jar : jars) {
        if (jar.providers().stream().anyMatch(message::contains)) {
          throw PluginJar.createLoadError(jar.file(), e);
        }
      }
      throw e;
    }
  }

  private static List<PluginJar> listJars(Path directory) {
    List<PluginJar> jars;
    try (Stream<Path> files =
        Files.isRegularFile(directory) ? Stream.of(directory) : Files.list(directory)) {
      jars =
          files
              .filter(PluginLoader::isCodeJar)
              .map(file -> file.toAbsolutePath().normalize())
              .sorted()
              .map(PluginJar::read)
              .toList();
    } catch (IOException _) {
      throw new InputException("%s: %s is not a readable directory.", Setting.PLUGINS, directory);
    }
    if (jars.stream().allMatch(jar -> jar.providers().isEmpty())) {
      throw new InputException(
          "%s: no jar in %s declares a plugin. A jar lists its providers in module-info or"
              + " in META-INF/services.",
          Setting.PLUGINS, directory);
    }
    return jars;
  }

  private static boolean isCodeJar(Path file) {
    String name = String.valueOf(file.getFileName());
    return name.endsWith(".jar") && !name.matches("\\..*|.*-(sources|javadoc|tests)\\.jar");
  }

  /** ServiceLoader would silently take the first of two versions of one plugin. */
  private static void requireDistinctProviders(List<PluginJar> jars, Plugins present) {
    Map<String, String> origins = new HashMap<>();
    present
        .getAll(Plugin.class)
        .forEach(plugin -> origins.put(plugin.getClass().getName(), Plugins.getOrigin(plugin)));
    for (PluginJar jar : jars) {
      for (String provider : jar.providers()) {
        String other = origins.put(provider, jar.file().toString());
        if (other != null) {
          throw new InputException(
              "Both %s and %s provide the plugin %s. Remove one of them.",
              other, jar.file(), provider);
        }
      }
    }
  }

  /** A layer can only read the API where that is a module, and not on the class path. */
  private static ClassLoader createLayerLoader(List<PluginJar> jars) {
    ModuleLayer parent = Plugins.class.getModule().getLayer();
    List<PluginJar> roots = jars.stream().filter(PluginJar::modular).toList();
    if (parent == null || roots.isEmpty()) {
      return APPLICATION;
    }
    ModuleFinder finder =
        ModuleFinder.of(
            jars.stream()
                .filter(j -> j.module().isPresent())
                .map(PluginJar::file)
                .toArray(Path[]::new));
    List<String> names = roots.stream().map(PluginJar::findModuleName).toList();
    requireDistinctModules(roots, parent);
    try {
      Configuration modules = parent.configuration().resolve(ModuleFinder.of(), finder, names);
      return parent.defineModulesWithOneLoader(modules, APPLICATION).findLoader(names.getFirst());
    } catch (FindException | ResolutionException | LayerInstantiationException e) {
      String message = String.valueOf(e.getMessage());
      PluginJar named =
          roots.stream()
              .filter(j -> message.contains(j.findModuleName()))
              .findFirst()
              .orElse(roots.getFirst());
      throw PluginJar.createLoadError(named.file(), e);
    }
  }

  private static void requireDistinctModules(List<PluginJar> roots, ModuleLayer parent) {
    Map<String, String> origins = new HashMap<>();
    parent.modules().forEach(module -> origins.put(module.getName(), "the application"));
    for (PluginJar jar : roots) {
      String other = origins.put(jar.findModuleName(), jar.file().toString());
      if (other != null) {
        throw new InputException(
            "Both %s and %s hold a module named %s. Rename or remove the latter.",
            other, jar.file(), jar.findModuleName());
      }
    }
  }

  private static URL[] toUrls(List<PluginJar> jars) {
    URL[] toUrls = new URL[jars.size()];
    for (int i = 0; i < toUrls.length; i++) {
      try {
        toUrls[i] = jars.get(i).file().toUri().toURL();
      } catch (MalformedURLException e) {
        throw PluginJar.createLoadError(jars.get(i).file(), e);
      }
    }
    return toUrls;
  }

  private static void requireLoadable(PluginJar jar, ClassLoader loader) {
    for (String provider : jar.providers()) {
      try {
        Class.forName(provider, true, loader);
      } catch (ClassNotFoundException | LinkageError e) {
        throw PluginJar.createLoadError(jar.file(), e);
      }
    }
  }
}
