package org.bdmrf.registry;

import java.util.List;
import org.bdmrf.estimation.Estimator;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.family.TransformProvider;
import org.bdmrf.format.TableFormat;
import org.bdmrf.function.FunctionProvider;
import org.bdmrf.plugin.Plugin;
import org.bdmrf.sampling.Sampler;
import org.bdmrf.selection.GraphSelector;
import org.bdmrf.task.EngineProvider;

/**
 * A service provider interface. Each also needs a {@code uses} clause in the module's descriptor.
 *
 * @param label what messages and listings call a plugin of this kind
 */
public record PluginKind(String label, Class<? extends Plugin> type) {
  /** Every kind, in the order of listings. */
  public static final List<PluginKind> ALL =
      List.of(
          new PluginKind("family", FamilyProvider.class),
          new PluginKind("transform", TransformProvider.class),
          new PluginKind("sampler", Sampler.class),
          new PluginKind("estimator", Estimator.class),
          new PluginKind("selector", GraphSelector.class),
          new PluginKind("function", FunctionProvider.class),
          new PluginKind("format", TableFormat.class),
          new PluginKind("engine", EngineProvider.class));

  static PluginKind of(Class<?> type) {
    return ALL.stream()
        .filter(kind -> kind.type == type)
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException(type + " is not a plugin interface."));
  }
}
