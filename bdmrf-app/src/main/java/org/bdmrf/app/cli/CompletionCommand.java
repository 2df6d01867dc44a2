package org.bdmrf.app.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "completion",
    description = "Print the script that completes commands and options in bash and zsh.",
    footer = "  bdmrf completion > ~/.bdmrf-completion && source ~/.bdmrf-completion")
final class CompletionCommand implements Runnable {
  @Mixin private CommonOptions common;

  @Override
  public void run() {
    common
        .console()
        .print(out -> out.write(AutoComplete.bash("bdmrf", Commands.createFullParser())));
  }
}
