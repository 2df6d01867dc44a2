package org.bdmrf.app.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bdmrf.app.FitRequest;
import org.bdmrf.data.InputException;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.inference.specification.TableSpec;
import org.bdmrf.io.table.OptionTable;
import org.bdmrf.registry.Plugins;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that describe a table's columns. */
final class TableOptions {
  private static final int HELP_ORDER = 800;
  private static final Pattern OUTCOME = Pattern.compile("([^=]+),([^,=]+)(?:=(.+))?");
  private static final Pattern FAMILY_SEPARATOR = Pattern.compile("=(?= *([\\w-]+) *(?::|\\z))");

  @Option(
      names = "--block",
      order = HELP_ORDER,
      paramLabel = "NAME=COLUMNS",
      description =
          "A block, by names or globs. Repeat in causal order. Default: one block of all.")
  private List<String> blocks = new ArrayList<>();

  @Option(
      names = "--parents",
      order = HELP_ORDER + 1,
      paramLabel = "NAME=BLOCKS",
      description = "A block's parents, or nothing for none. Default: all earlier blocks.")
  private List<String> parents = new ArrayList<>();

  @Option(
      names = "--family",
      order = HELP_ORDER + 2,
      paramLabel = "COLUMNS=FAMILY",
      description =
          "A family, as in truncated-poisson:max=10, or count or continuous. Default: inferred.")
  private List<String> families = new ArrayList<>();

  @Option(
      names = "--transform",
      order = HELP_ORDER + 2,
      paramLabel = "COLUMNS=NAME",
      description =
          "A transform, such as log, after which a column is Gaussian. Default: inferred.")
  private List<String> transforms = new ArrayList<>();

  @Option(
      names = "--columns",
      order = HELP_ORDER + 3,
      paramLabel = "FILE",
      description = "A table of column, family, block and group, such as inspect writes.")
  private @Nullable Path columns;

  @Option(
      names = "--ignore",
      order = HELP_ORDER + 4,
      paramLabel = "COLUMNS",
      description = "Leave these columns out.")
  private List<String> ignored = new ArrayList<>();

  @Option(
      names = "--covariates",
      order = HELP_ORDER + 5,
      paramLabel = "COLUMNS",
      description = "Adjust every node for these, and keep them out of the graph.")
  private List<String> covariates = new ArrayList<>();

  @Option(
      names = "--offset",
      order = HELP_ORDER + 6,
      paramLabel = "COLUMN",
      description = "Adjust for the logarithm of an exposure, such as sequencing depth.")
  private List<String> offsets = new ArrayList<>();

  @Option(
      names = "--survival",
      order = HELP_ORDER + 6,
      paramLabel = "TIME,EVENT",
      description =
          "Two columns as one censored outcome. TIME,EVENT=VALUE names the value that marks an event.")
  private List<String> outcomes = new ArrayList<>();

  @Option(
      names = "--weights",
      order = HELP_ORDER + 7,
      paramLabel = "COLUMN",
      description = "Survey weights of the rows.")
  private @Nullable String weights;

  @Option(
      names = "--frequencies",
      order = HELP_ORDER + 8,
      paramLabel = "COLUMN",
      description = "How many identical rows each row stands for.")
  private @Nullable String frequencies;

  @Option(
      names = "--independent-rows",
      order = HELP_ORDER + 8,
      description = "Form no clusters from a repeating id or from duplicated rows.")
  private boolean independentRows;

  @Mixin private TimeOptions timing;

  /** The files that these options read, which an output must not replace. */
  List<Path> listFiles() {
    return columns == null ? List.of() : List.of(columns);
  }

  FitRequest createRequest(CommonOptions common) {
    return timing.applyTo(FitRequest.DEFAULT.withSpec(createSpec(common::plugins)));
  }

  TableSpec createSpec(Supplier<Plugins> plugins) {
    TableSpec spec = new TableSpec();
    spec = columns == null ? spec : spec.columns(OptionTable.readColumns(columns));
    for (String block : blocks) {
      int separator = requireSeparator(block, block.indexOf('='), "--block \"mutation=mut_*\"");
      spec = spec.block(block.substring(0, separator), block.substring(separator + 1));
    }
    for (String block : parents) {
      int separator = requireSeparator(block, block.indexOf('='), "--parents expression=mutation");
      spec = spec.parents(block.substring(0, separator), block.substring(separator + 1));
    }
    for (String family : families) {
      int separator =
          requireSeparator(
              family, findFamilySeparator(family, plugins), "--family \"rna_*=count\"");
      spec = spec.family(family.substring(0, separator), family.substring(separator + 1));
    }
    for (String transform : transforms) {
      int separator =
          requireSeparator(transform, transform.indexOf('='), "--transform \"income=log\"");
      spec = spec.transform(transform.substring(0, separator), transform.substring(separator + 1));
    }
    for (String list : ignored) {
      spec = spec.ignore(list);
    }
    for (String list : covariates) {
      spec = spec.covariates(list);
    }
    for (String offset : offsets) {
      spec = spec.offset(offset);
    }
    for (String outcome : outcomes) {
      Matcher parts = OUTCOME.matcher(outcome);
      requireSeparator(outcome, parts.matches() ? 0 : -1, "--survival \"time,status\"");
      String[] labels =
          parts.group(3) == null ? new String[0] : parts.group(3).strip().split(" *[|,] *");
      spec = spec.survival(parts.group(1).strip(), parts.group(2).strip(), labels);
    }
    spec = independentRows ? spec.independentRows() : spec;
    spec = weights == null ? spec : spec.weights(weights);
    return frequencies == null ? spec : spec.frequencies(frequencies);
  }

  /** Column names and family options may hold '=' too. The first before a known family wins. */
  private static int findFamilySeparator(String text, Supplier<Plugins> plugins) {
    List<MatchResult> candidates = FAMILY_SEPARATOR.matcher(text).results().toList();
    return candidates.stream()
        .filter(match -> candidates.size() > 1 && isFamily(match.group(1), plugins.get()))
        .findFirst()
        .or(() -> candidates.stream().findFirst())
        .map(MatchResult::start)
        .orElse(-1);
  }

  private static boolean isFamily(String name, Plugins plugins) {
    return name.matches("(?i)count|continuous")
        || plugins.getAll(FamilyProvider.class).stream()
            .anyMatch(provider -> provider.name().equalsIgnoreCase(name));
  }

  private static int requireSeparator(String text, int separator, String example) {
    if (separator < 0) {
      throw new InputException("'%s' does not have the form of %s.", text, example);
    }
    return separator;
  }
}
