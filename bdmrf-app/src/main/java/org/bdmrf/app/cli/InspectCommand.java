package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.bdmrf.app.console.Console;
import org.bdmrf.app.console.OptionNames;
import org.bdmrf.io.output.OutputFile;
import org.bdmrf.io.table.Inspection;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "inspect",
    description = "Show each column's family and why, its missing cells, levels and problems.",
    footer = {
      "  bdmrf inspect survey.csv",
      "  bdmrf inspect survey.xlsx --na -99 --out columns.csv"
    })
final class InspectCommand implements Runnable {
  @Parameters(paramLabel = "DATA", description = ReadingOptions.DATA)
  private Path data = Path.of("");

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Write a table of the variables, to edit and pass as --columns.")
  private @Nullable Path out;

  @Mixin private TableOptions description;
  @Mixin private ReadingOptions reading;
  @Mixin private CommonOptions common;

  @Override
  public void run() {
    List<Path> inputs = Stream.concat(Stream.of(data), description.listFiles().stream()).toList();
    OutputFile file = out == null ? null : OutputFile.at(out, inputs);
    Inspection inspection =
        common
            .bdmrf()
            .inspect(reading.createSource(data), description.createSpec(common::plugins))
            .value();
    Console console = common.console();
    console.print(Console.alignColumns(inspection.rows()));
    console.printSummary("%n%s", inspection.summary());
    inspection.problems().stream().map(OptionNames::render).forEach(console::printNote);
    if (file != null) {
      file.write(inspection.formatColumnsFile(OptionNames::render));
      console.printSummary("Edit the file, and pass it as --columns. An empty family is inferred.");
    }
  }
}
