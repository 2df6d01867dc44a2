package org.bdmrf.app.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A Markdown page of the manual. */
record ManualPage(Path file, String text) {
  static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

  private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*) *([^\\n]*)\\n(.*?)^```$");

  /** A fenced block. Its tag is what follows the language, which readers do not see. */
  record Block(String language, String tag, String code) {
    boolean isSkipped() {
      return tag.equals("skip");
    }
  }

  static ManualPage at(Path file) {
    try {
      return new ManualPage(file, Files.readString(file).replace("\r", ""));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static ManualPage named(String name) {
    return at(ROOT.resolve("docs").resolve(name));
  }

  /** The pages at the root and under docs/. */
  static List<ManualPage> all() throws IOException {
    try (Stream<Path> top = Files.list(ROOT);
        Stream<Path> docs = Files.walk(ROOT.resolve("docs"))) {
      return Stream.concat(top, docs)
          .filter(file -> file.toString().endsWith(".md"))
          .sorted()
          .map(ManualPage::at)
          .toList();
    }
  }

  List<Block> blocks(String... languages) {
    return FENCE
        .matcher(text)
        .results()
        .map(found -> new Block(found.group(1), found.group(2), found.group(3)))
        .filter(block -> languages.length == 0 || List.of(languages).contains(block.language))
        .toList();
  }

  /** The first group of each match outside the fenced blocks. */
  List<String> find(String regex) {
    String prose = FENCE.matcher(text).replaceAll("");
    return Pattern.compile(regex).matcher(prose).results().map(found -> found.group(1)).toList();
  }

  /** The names that GitHub gives to the headings. */
  List<String> getAnchors() {
    return find("(?m)^#+ (.*)$").stream()
        .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\d _-]", ""))
        .map(heading -> heading.replace(' ', '-'))
        .toList();
  }

  @Override
  public String toString() {
    return ROOT.relativize(file).toString();
  }
}
