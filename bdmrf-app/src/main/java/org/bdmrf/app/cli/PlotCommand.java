package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.bdmrf.io.result.Plot;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "plot",
    description = "Draw a result's network again with other choices, without fitting again.",
    footer = {
      "  bdmrf plot results --threshold 0.1 --edge-labels --out figure.svg",
      "  bdmrf plot results --around mood --depth 2 --out figure.svg",
      "  bdmrf plot wave2 --layout wave1 --out wave2.svg"
    })
final class PlotCommand implements Runnable {
  @Parameters(
      paramLabel = "RESULTS",
      description = "The output directory of fit, bootstrap, compare or order.")
  private Path results = Path.of("");

  @Option(names = "--out", required = true, paramLabel = "FILE", description = "The SVG file.")
  private Path out = Path.of("");

  @Option(
      names = "--threshold",
      paramLabel = "R",
      description = "Leave out edges whose absolute strength is below this.")
  private double threshold = Plot.DEFAULT.threshold();

  @Option(
      names = "--around",
      paramLabel = "NAME",
      description = "Draw only this variable's neighborhood. Repeatable.")
  private List<String> around = new ArrayList<>();

  @Option(
      names = "--depth",
      paramLabel = "N",
      description = "How many edges the neighborhood reaches. Default: 1.")
  private int depth = Plot.DEFAULT.depth();

  @Option(names = "--edge-labels", description = "Write each edge's strength on it.")
  private boolean labelsEdges;

  @Option(
      names = "--layout",
      paramLabel = "RESULTS",
      description = "Place the nodes as in this other result.")
  private @Nullable Path layout;

  @Option(
      names = "--network",
      paramLabel = "TITLE",
      description = "Draw only this one of several networks, such as Temporal.")
  private String network = Plot.DEFAULT.network();

  @Option(
      names = "--color-by",
      paramLabel = "KIND",
      description = "Color the nodes by group, block, community or factor.")
  private String colorBy = Plot.DEFAULT.colorBy();

  @Mixin private CommonOptions common;

  @Override
  public void run() {
    Plot plot =
        new Plot(
            threshold, around, depth, labelsEdges, Optional.ofNullable(layout), network, colorBy);
    common.bdmrf().plot(results, plot).writeTo(out);
    common.console().printSummary("Wrote %s.", out);
  }
}
