package org.bdmrf.app.cli;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.app.console.Console;
import org.bdmrf.plugin.Plugin;
import org.bdmrf.registry.PluginKind;
import org.bdmrf.registry.Plugins;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "plugins",
    description = "List the plugins of every kind, and the jar of each.",
    footer = {"  bdmrf plugins", "  bdmrf plugins --plugins my-plugins"})
final class PluginsCommand implements Runnable {
  @Mixin private CommonOptions common;

  @Override
  public void run() {
    Plugins plugins = common.plugins();
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("kind", "name", "jar", "description"));
    for (PluginKind kind : PluginKind.ALL) {
      plugins.getAll(kind.type()).forEach(plugin -> rows.add(formatRow(kind.label(), plugin)));
    }
    common.console().print(Console.alignColumns(rows));
  }

  private static List<String> formatRow(String kind, Plugin plugin) {
    return List.of(kind, plugin.name(), Plugins.getOrigin(plugin), plugin.description());
  }
}
