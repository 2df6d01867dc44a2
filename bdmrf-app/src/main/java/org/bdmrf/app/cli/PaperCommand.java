package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.List;
import org.bdmrf.app.study.PaperStudy;
import org.bdmrf.app.study.StudyFiles;
import org.bdmrf.io.output.OutputDirectory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "paper",
    description = "Run the simulation study of Yang and others, and draw its curves.",
    footer = {"  bdmrf paper --out study", "  bdmrf paper --replicates 50 --out study"})
final class PaperCommand implements Runnable {
  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The directory to write.")
  private Path out = Path.of("");

  @Option(
      names = "--replicates",
      paramLabel = "N",
      description = "Tables behind each curve. Default: 10, as in the paper.")
  private int replicates = 10;

  @Option(names = "--estimator", paramLabel = "NAME", description = "Default: lasso.")
  private String estimator = "lasso";

  @Mixin private CommonOptions common;

  @Override
  public void run() {
    OutputDirectory directory = OutputDirectory.at(out, List.of()).expecting(StudyFiles.NAMES);
    PaperStudy study =
        new PaperStudy(
            common.plugins(),
            common.plugins().estimator(estimator),
            common.engine(),
            common.seed(),
            replicates);
    directory.write(StudyFiles.of(study));
    common.console().printSummary("Wrote the figures, their curves and their areas to %s.", out);
  }
}
