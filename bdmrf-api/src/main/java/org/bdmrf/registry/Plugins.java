package org.bdmrf.registry;

import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.function.Curve;
import org.bdmrf.function.PiecewiseLinear;
import org.bdmrf.plugin.Plugin;
import org.bdmrf.sampling.Sampler;
import org.bdmrf.task.LocalEngineProvider;

/** The registry of every {@link PluginKind}. No two plugins of a kind share a name. */
public final class Plugins {
  private final List<Plugin> plugins;

  /**
   * Registers the given plugins. The built-in functions and the local engine are always present.
   */
  public Plugins(List<? extends Plugin> plugins) {
    List<Plugin> all = new ArrayList<>(plugins);
    Stream.of(Curve.values()).map(Curve::provider).forEach(all::add);
    all.add(PiecewiseLinear.provider());
    all.add(new LocalEngineProvider());
    all.sort(Comparator.comparing(Plugin::name));
    this.plugins = List.copyOf(all);
    PluginKind.ALL.forEach(this::requireDistinctNames);
  }

  /** The plugins on the module path and the class path. */
  public static Plugins load() {
    return load(Thread.currentThread().getContextClassLoader());
  }

  /** The plugins that a class loader and its parents can see. */
  public static Plugins load(ClassLoader loader) {
    List<Plugin> found = new ArrayList<>();
    for (PluginKind kind : PluginKind.ALL) {
      ServiceLoader.load(kind.type(), loader).forEach(found::add);
    }
    return new Plugins(found);
  }

  /** The name of the jar or directory that a plugin came from. */
  public static String getOrigin(Plugin plugin) {
    CodeSource source = plugin.getClass().getProtectionDomain().getCodeSource();
    String path = source == null ? "unknown" : source.getLocation().getPath();
    String name = path.substring(path.lastIndexOf('/', path.length() - 2) + 1);
    return URLDecoder.decode(name.replace("+", "%2B"), StandardCharsets.UTF_8);
  }

  /** The plugins that implement an interface, in the order of their names. */
  public <P extends Plugin> List<P> getAll(Class<P> type) {
    return plugins.stream().filter(type::isInstance).map(type::cast).toList();
  }

  /**
   * The plugin that implements an interface and has the given name, in any letter case.
   *
   * @throws InputException listing the names that are present, if there is none
   */
  public <P extends Plugin> P get(Class<P> type, String name) {
    return findByName(type, getAll(type), name);
  }

  public FamilyProvider family(String name) {
    return get(FamilyProvider.class, name);
  }

  public Estimator estimator(String name) {
    return get(Estimator.class, name);
  }

  @SuppressWarnings("unchecked") // A sampler's target is its type argument.
  public <T> Sampler<T> sampler(Class<T> target, String name) {
    List<Plugin> matching =
        plugins.stream()
            .filter(plugin -> plugin instanceof Sampler<?> sampler && sampler.target() == target)
            .toList();
    return (Sampler<T>) findByName(Sampler.class, matching, name);
  }

  private static <P extends Plugin> P findByName(Class<?> type, List<P> candidates, String name) {
    for (P plugin : candidates) {
      if (plugin.name().equalsIgnoreCase(name)) {
        return plugin;
      }
    }
    throw new InputException(
        "There is no %s '%s'. Choose one of %s, or add its plugin with %s.",
        PluginKind.of(type).label(),
        name,
        candidates.stream().map(Plugin::name).collect(Collectors.joining(", ")),
        Setting.PLUGINS);
  }

  /** Samplers of different targets may share a name. */
  private void requireDistinctNames(PluginKind kind) {
    Map<List<?>, Plugin> seen = new HashMap<>();
    for (Plugin plugin : getAll(kind.type())) {
      Class<?> scope = plugin instanceof Sampler<?> sampler ? sampler.target() : kind.type();
      Plugin other = seen.put(List.of(plugin.name(), scope), plugin);
      if (other != null) {
        throw new InputException(
            "Both %s and %s provide the %s '%s'. Remove one of them.",
            getOrigin(other), getOrigin(plugin), kind.label(), plugin.name());
      }
    }
  }
}
