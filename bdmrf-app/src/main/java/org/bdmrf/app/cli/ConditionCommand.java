package org.bdmrf.app.cli;

import java.nio.file.Path;
import org.bdmrf.app.MixedModel;
import org.bdmrf.data.InputException;
import org.bdmrf.io.mixed.MixedModelFiles;
import org.bdmrf.io.output.OutputFile;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "condition",
    description = "Write the mixed Markov model that remains once some variables are observed.",
    footer = {
      "  bdmrf condition genes.json --set C=B --out given.json",
      "  bdmrf condition grid.uai --evidence grid.uai.evid --out given.json"
    })
final class ConditionCommand implements Runnable {
  @Parameters(paramLabel = "MODEL", description = EvidenceOptions.MODEL)
  private Path model = Path.of("");

  @Mixin private EvidenceOptions evidence;

  @Option(
      names = "--out",
      required = true,
      paramLabel = "FILE",
      description = "The new model: JSON, or UAI if the name ends in .uai.")
  private Path out = Path.of("");

  @Mixin private CommonOptions common;

  @Override
  public void run() {
    if (evidence.isEmpty()) {
      throw new InputException(
          "Say what to condition on, with --set NAME=STATE or --evidence FILE.");
    }
    OutputFile file = OutputFile.at(out, evidence.listInputs(model));
    MixedModel observed = evidence.observe(common.bdmrf().loadMixed(model));
    MixedMarkovModel given = observed.condition();
    file.write(MixedModelFiles.content(given, out));
    common
        .console()
        .printSummary(
            "Wrote %s, with %d of the %d variables.",
            out, given.variables().size(), observed.posterior().model().variables().size());
  }
}
