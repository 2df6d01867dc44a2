package org.bdmrf.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds every page to the product. CONTRIBUTING.md lists the tags that a block may have. */
class ManualTest {
  private static Snippets snippets;

  @TempDir Path directory;

  @BeforeAll
  static void compileTheJava(@TempDir Path classes) throws IOException {
    snippets = Snippets.compile(ManualPage.all(), classes);
  }

  /** {@code -Dpage=tables} narrows the run to the pages whose name holds that pattern. */
  static Stream<ManualPage> pages() throws IOException {
    Pattern pattern = Pattern.compile(System.getProperty("page", ""));
    return ManualPage.all().stream().filter(page -> pattern.matcher(page.toString()).find());
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pages")
  void commandsRun(ManualPage page) throws IOException, ReflectiveOperationException {
    new PageShell(directory).runPage(page);
    snippets.run(page, directory);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("pages")
  void linksResolve(ManualPage page) {
    for (String link : page.find("]\\((?!https?:)([^)]+)\\)")) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
      assertThat(target).as("%s in %s", link, page).exists();
      if (parts.length == 2) {
        assertThat(ManualPage.at(target).getAnchors())
            .as("%s in %s", link, page)
            .contains(parts[1]);
      }
    }
  }

  /** Its tables hold no example that could run, and would otherwise go stale unseen. */
  @Test
  void theGuideFromMgmNamesOnlyOptionsThatExist() {
    assertThat(ManualPage.named("from-mgm.md").find("[` ](--[a-z-]+)"))
        .isNotEmpty()
        .isSubsetOf(MainTest.listOptions());
  }

  @Test
  void theMethodsPageNamesOnlyClassesAndTestsThatExist() throws IOException {
    List<Path> sources = new ArrayList<>();
    for (String module : "api families inference mixedmarkov io testkit app".split(" ", -1)) {
      try (Stream<Path> files = Files.walk(ManualPage.ROOT.resolve("bdmrf-" + module + "/src"))) {
        files.forEach(sources::add);
      }
    }
    List<String> names = ManualPage.named("methods.md").find("`([A-Z]\\w+(?:\\.\\w+)?)`");
    assertThat(names).isNotEmpty();
    for (String name : names) {
      String[] parts = name.split("\\.", -1);
      assertThat(sources.stream().filter(file -> file.endsWith(parts[0] + ".java")))
          .as(name)
          .anyMatch(file -> ManualPage.at(file).text().contains(" " + parts[parts.length - 1]));
    }
  }
}
