package org.bdmrf.app;

import java.io.IOException;
import java.lang.module.FindException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.bdmrf.data.InputException;
import org.bdmrf.registry.PluginKind;

/**
 * What a jar declares, read without loading a class.
 *
 * @param module its module, if it can be one
 * @param modular whether its own descriptor provides the plugins
 * @param providers the names of its plugin classes; none in a plugin's library
 */
record PluginJar(
    Path file, Optional<ModuleDescriptor> module, boolean modular, List<String> providers) {
  private static final List<String> SERVICES =
      PluginKind.ALL.stream().map(kind -> kind.type().getName()).toList();

  static PluginJar read(Path file) {
    try (JarFile jar = new JarFile(file.toFile())) {
      Optional<ModuleDescriptor> module = findModule(file);
      List<String> provided =
          module.filter(descriptor -> !descriptor.isAutomatic()).stream()
              .flatMap(descriptor -> descriptor.provides().stream())
              .filter(provides -> SERVICES.contains(provides.service()))
              .flatMap(provides -> provides.providers().stream())
              .distinct()
              .toList();
      boolean modular = !provided.isEmpty();
      return new PluginJar(file, module, modular, modular ? provided : readServiceEntries(jar));
    } catch (IOException e) {
      throw createLoadError(file, e);
    }
  }

  static InputException createLoadError(Path file, Throwable cause) {
    Throwable root = cause;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    InputException exception =
        new InputException(
            "The plugin jar %s cannot be loaded (%s). Rebuild it, put the jars that it needs beside"
                + " it, or remove it.",
            file, root);
    exception.initCause(cause);
    return exception;
  }

  String findModuleName() {
    return module.orElseThrow().name();
  }

  private static Optional<ModuleDescriptor> findModule(Path file) {
    try {
      return ModuleFinder.of(file).findAll().stream().map(ModuleReference::descriptor).findFirst();
    } catch (FindException _) {
      return Optional.empty(); // The class path is less strict, about names and packages.
    }
  }

  private static List<String> readServiceEntries(JarFile jar) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    for (String service : SERVICES) {
      JarEntry entry = jar.getJarEntry("META-INF/services/" + service);
      if (entry != null) {
        new String(jar.getInputStream(entry).readAllBytes(), StandardCharsets.UTF_8)
            .lines()
            .map(line -> line.replaceFirst("#.*", "").strip())
            .filter(name -> !name.isEmpty())
            .forEach(names::add);
      }
    }
    return List.copyOf(names);
  }
}
