package org.bdmrf.app.cli;

import java.util.ArrayList;
import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.order.Precedence;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "order",
    description = "Rank the orders of the blocks, test each direction, and fit the best order.",
    footer = {
      "  bdmrf order table.csv --block \"mutation=mut_*\" --block \"expression=rna_*\" --out results",
      "  bdmrf order table.csv --columns columns.csv --before mutation,expression --out results",
      "",
      "The order in which the blocks are given is ignored."
    })
final class OrderCommand implements Runnable {
  @Mixin private AnalysisOptions job;

  @Option(
      names = "--before",
      paramLabel = "BLOCK,BLOCK",
      description = "Blocks that are known to come in this order. May be repeated.")
  private List<String> sequences = new ArrayList<>();

  @Mixin private FitOptions fitting;

  @Override
  public void run() {
    job.common.bdmrf().order(job.createSource(), fitting.createRequest(job), parsePrecedences());
    job.printReportLocation();
  }

  private List<Precedence> parsePrecedences() {
    List<Precedence> precedences = new ArrayList<>();
    for (String sequence : sequences) {
      String[] blocks = sequence.split(",", -1);
      if (blocks.length < 2) {
        throw new InputException(
            "--before needs two or more blocks, as in mutation,expression, not '%s'.", sequence);
      }
      for (int index = 1; index < blocks.length; index++) {
        precedences.add(new Precedence(blocks[index - 1].strip(), blocks[index].strip()));
      }
    }
    return precedences;
  }
}
