package org.bdmrf.app.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "check",
    description = "Say whether a model normalizes and, if not, why. Only a yes exits with 0.",
    footer = {"  bdmrf check model.json"})
final class CheckCommand implements Runnable {
  @Parameters(paramLabel = "MODEL", description = "A model file of either kind.")
  private Path modelFile = Path.of("");

  @Mixin private CommonOptions common;

  @Override
  public void run() {
    String answer = common.bdmrf().loadAny(modelFile).checkNormalizability();
    common.console().print(out -> out.write(answer + "\n"));
  }
}
