package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Follows a page from the top, as a reader in an empty directory would, but in this process. */
final class PageShell {
  private static final Pattern WORD = Pattern.compile("(?:'[^']*'|\"[^\"]*\"|[^\\s'\"])+");
  private static final Pattern FILE =
      Pattern.compile("(\\w+=)?([\\w./-]+\\.(?:csv|tsv|json|uai|svg|xlsx|gz))");
  private static final Map<String, String> REDUCED_RESAMPLE_COUNTS =
      Map.of("--subsamples", "2", "--replicates", "20", "--permutations", "20");

  private final Path directory;
  private final boolean fullResampling;
  private final StringBuilder printed = new StringBuilder();

  PageShell(Path directory) {
    this(directory, false);
  }

  /** In full, commands take as many resamples as the page says. */
  PageShell(Path directory, boolean fullResampling) {
    this.directory = directory;
    this.fullResampling = fullResampling;
  }

  void runPage(ManualPage page) throws IOException {
    for (ManualPage.Block block : page.blocks()) {
      if (block.language().equals("sh")) {
        printed.setLength(0);
        block.code().replace("\\\n", " ").lines().forEach(line -> run(line, block.isSkipped()));
      } else if (block.tag().equals("output")
          || (fullResampling && block.tag().equals("full-output"))) {
        block.code().lines().forEach(line -> assertThat(printed).contains(line));
      } else if (FILE.matcher(block.tag()).matches()) {
        Files.writeString(directory.resolve(block.tag()), block.code());
      }
    }
  }

  private void run(String line, boolean parseOnly) {
    for (String command : line.replaceFirst("(^|\\s)#.*", "").split("&&", -1)) {
      List<String> words = WORD.matcher(command).results().map(found -> found.group()).toList();
      if (!words.isEmpty() && words.get(0).matches("(.*/)?bdmrf")) {
        String[] arguments = resolveArguments(words, parseOnly);
        if (parseOnly) {
          Commands.createParser(arguments).parseArgs(arguments);
        } else {
          CommandRun run = CommandRun.of((Object[]) arguments);
          assertThat(run.status()).as("%s%n%s", command, run.err()).isZero();
          printed.append((run.out() + run.err()).replace(directory + File.separator, ""));
        }
      }
    }
  }

  /** A process cannot change its directory, so the names of files are made absolute. */
  private String[] resolveArguments(List<String> words, boolean parseOnly) {
    List<String> arguments = new ArrayList<>();
    for (int i = 1; i < words.size(); i++) {
      String option = words.get(i - 1);
      String word = words.get(i).replaceAll("(['\"])(.*?)\\1", "$2");
      Matcher file = FILE.matcher(word);
      if (file.matches() && !parseOnly) {
        word = (file.group(1) == null ? "" : file.group(1)) + resolveFile(file.group(2));
      } else if (List.of("--out", "plot", "--layout").contains(option)) {
        word = directory.resolve(word).toString();
      }
      arguments.add(fullResampling ? word : REDUCED_RESAMPLE_COUNTS.getOrDefault(option, word));
    }
    return arguments.toArray(String[]::new);
  }

  Path resolveFile(String name) {
    Path inProject = ManualPage.ROOT.resolve(name);
    if (name.startsWith("../shared/")) {
      assumeTrue(Files.exists(inProject), name + " is public data that the project does not hold");
    }
    return name.matches("(docs|examples|\\.\\.)/.*") ? inProject : directory.resolve(name);
  }
}
