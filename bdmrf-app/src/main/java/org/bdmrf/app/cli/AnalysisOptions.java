package org.bdmrf.app.cli;

import java.nio.file.Path;
import org.bdmrf.app.DataSource;
import org.bdmrf.app.FitRequest;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The options of the commands that read one table and write a directory of results. */
final class AnalysisOptions {

  @Parameters(paramLabel = "DATA", description = ReadingOptions.DATA)
  Path data = Path.of("");

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The directory for the results.")
  Path out = Path.of("");

  @Mixin TableOptions description;
  @Mixin ReadingOptions reading;
  @Mixin CommonOptions common;

  DataSource createSource() {
    return reading.createSource(data);
  }

  FitRequest createRequest() {
    return description
        .createRequest(common)
        .withOutputDirectory(out, description.listFiles().toArray(Path[]::new));
  }

  void printReportLocation() {
    common
        .console()
        .printSummary("Wrote the results in %s. Start with %s.", out, out.resolve("report.html"));
  }
}
