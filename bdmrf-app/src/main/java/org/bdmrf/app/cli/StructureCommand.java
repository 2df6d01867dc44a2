package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.bdmrf.data.InputException;
import org.bdmrf.inference.structure.MarkovStructure;
import org.bdmrf.io.output.Content;
import org.bdmrf.io.output.Csv;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "structure",
    description = "List a model's edges, or ask which variables are independent given which.",
    footer = {
      "  bdmrf structure fit/model.json --moral",
      "  bdmrf structure fit/model.json --blanket age",
      "  bdmrf structure fit/model.json --independent age --of income,debt --given education"
    })
final class StructureCommand implements Runnable {
  @Parameters(paramLabel = "MODEL", description = "A model file, such as a fit's model.json.")
  private Path modelFile = Path.of("");

  @Option(names = "--moral", description = "List the edges of the moral graph.")
  private boolean moral;

  @Option(names = "--blanket", paramLabel = "NAME", description = "List a Markov blanket.")
  private @Nullable String blanket;

  @Option(
      names = "--independent",
      split = ",",
      paramLabel = "NAMES",
      description = "Print whether the graph makes these independent of those in --of.")
  private List<String> one = new ArrayList<>();

  @Option(names = "--of", split = ",", paramLabel = "NAMES", description = "The other variables.")
  private List<String> other = new ArrayList<>();

  @Option(
      names = "--given",
      split = ",",
      paramLabel = "NAMES",
      description = "The variables that are known. Default: none.")
  private List<String> given = new ArrayList<>();

  @Mixin private CommonOptions common;

  @Override
  public void run() {
    boolean query = !(one.isEmpty() && other.isEmpty() && given.isEmpty());
    if (query && (one.isEmpty() || other.isEmpty())) {
      throw new InputException("Give both --independent and --of.");
    }
    if ((query && (moral || blanket != null)) || (moral && blanket != null)) {
      throw new InputException("Give just one of --moral, --blanket and --independent.");
    }
    MarkovStructure structure = common.bdmrf().load(modelFile).structure();
    if (query) {
      boolean independent = structure.isIndependent(one, other, given);
      common.console().print(out -> out.write(independent + "\n"));
    } else if (blanket != null) {
      List<String> names = structure.findBlanket(blanket);
      common
          .console()
          .print(
              Csv.of(List.of("variable"), csv -> names.forEach(name -> csv.text(name).endRow())));
    } else {
      common.console().print(formatEdges(moral ? structure.moralGraph() : structure.skeleton()));
    }
  }

  private static Content formatEdges(List<MarkovStructure.Link> links) {
    return Csv.of(
        List.of("from", "to", "directed"),
        csv ->
            links.forEach(
                link -> csv.text(link.from()).text(link.to()).flag(link.directed()).endRow()));
  }
}
