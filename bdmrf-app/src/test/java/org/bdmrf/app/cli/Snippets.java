package org.bdmrf.app.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Compiles the pages' Java blocks against the packages that the modules export, and runs them. */
final class Snippets {
  private static final List<String> MODULES = List.of("api", "inference", "mixedmarkov", "io");
  private static final List<String> OTHER_PACKAGES =
      List.of(
          "java.util",
          "java.nio.file",
          "org.bdmrf.app",
          "com.google.inject",
          "com.google.inject.util");

  /** A page's Java takes fewer resamples than it shows, as its commands do. */
  private static final String RESAMPLES = "(new (?:Bootstrap|GroupComparison)\\(learner), 1000";

  private final Path classes;

  private Snippets(Path classes) {
    this.classes = classes;
  }

  static Snippets compile(List<ManualPage> pages, Path directory) throws IOException {
    String classPath = System.getProperty("java.class.path");
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-cp", classPath));
    String imports = buildImports();
    for (ManualPage page : pages) {
      for (ManualPage.Block block : page.blocks("java")) {
        if (!block.isSkipped()) {
          String name = name(page, block);
          Path file = directory.resolve(name + ".java");
          arguments.add(Files.writeString(file, imports + buildSource(name, block)).toString());
        }
      }
    }
    StringWriter messages = new StringWriter();
    PrintWriter out = new PrintWriter(messages);
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    int status = javac.run(out, out, arguments.toArray(String[]::new));
    assertThat(status).as("%s", messages).isZero();
    return new Snippets(directory);
  }

  /** Runs a page's blocks that need no parameters, on the files that its commands have left. */
  void run(ManualPage page, Path directory) throws IOException, ReflectiveOperationException {
    URL[] path = {classes.toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(path, getClass().getClassLoader())) {
      for (ManualPage.Block block : page.blocks("java")) {
        if (block.tag().isEmpty()) {
          Function<String, Path> files = new PageShell(directory)::resolveFile;
          loader.loadClass(name(page, block)).getMethod("run", Function.class).invoke(null, files);
        }
      }
    }
  }

  private static String name(ManualPage page, ManualPage.Block block) {
    return page.toString().replaceAll("\\W", "_") + page.blocks().indexOf(block);
  }

  /** The block becomes a method's body, and its tag further parameters. */
  private static String buildSource(String name, ManualPage.Block block) {
    String body =
        block
            .code()
            .replaceAll("(?m)^import .*\n", "")
            .replace("Path.of(", "files$.apply(")
            .replaceAll(RESAMPLES, "$1, 20");
    String parameters =
        "java.util.function.Function<String, Path> files$"
            + (block.tag().isEmpty() ? "" : ", " + block.tag());
    return block.code().lines().filter(line -> line.startsWith("import ")).collect(joining())
        + "public class %s { public static void run(%s) throws Exception {%n%s}}"
            .formatted(name, parameters, body);
  }

  private static String buildImports() {
    Stream<String> exported =
        MODULES.stream()
            .map(name ->
                ManualPage.ROOT.resolve("bdmrf-" + name + "/src/main/java/module-info.java"))
            .flatMap(descriptor -> ManualPage.at(descriptor).find("exports ([\\w.]+);").stream());
    return Stream.concat(OTHER_PACKAGES.stream(), exported)
        .map("import %s.*;"::formatted)
        .collect(joining());
  }
}
