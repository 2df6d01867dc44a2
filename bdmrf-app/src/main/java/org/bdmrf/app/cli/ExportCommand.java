package org.bdmrf.app.cli;

import java.nio.file.Path;
import org.bdmrf.io.mixed.MixedModelFiles;
import org.bdmrf.io.output.OutputFile;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "export",
    description = "Write a mixed Markov model as a plain UAI field, as JSON or as a drawing.",
    footer = {
      "  bdmrf export genes.json --out genes.uai",
      "  bdmrf export genes.json --set C=B --out genes.svg"
    })
final class ExportCommand implements Runnable {
  @Parameters(paramLabel = "MODEL", description = EvidenceOptions.MODEL)
  private Path model = Path.of("");

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "A name that ends in .uai, .json or .svg.")
  private Path out = Path.of("");

  @Mixin private EvidenceOptions evidence;
  @Mixin private CommonOptions common;

  @Override
  public void run() {
    OutputFile file = OutputFile.at(out, evidence.listInputs(model));
    file.write(
        MixedModelFiles.export(evidence.observe(common.bdmrf().loadMixed(model)).posterior(), out));
    common.console().printSummary("Wrote %s.", out);
  }
}
