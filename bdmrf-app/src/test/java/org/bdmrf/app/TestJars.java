package org.bdmrf.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.spi.ToolProvider;
import org.bdmrf.family.FamilyProvider;
import org.bdmrf.plugin.Plugin;
import org.bdmrf.task.EngineProvider;
import org.jspecify.annotations.Nullable;

/** Builds jars as a third party would, each with one plugin. */
public final class TestJars {
  private TestJars() {}

  /** A jar that declares its provider in META-INF/services. The body goes into its class. */
  public static Path buildPlainJar(Path jar, String pkg, String family, String body)
      throws IOException {
    Path classes = compile(jar, pkg, family, body, false);
    Path services = Files.createDirectories(classes.resolve("META-INF/services"));
    Files.writeString(services.resolve(FamilyProvider.class.getName()), pkg + ".Provider # ours\n");
    return packJar(jar, classes);
  }

  /** A jar whose only plugin is a sequential engine. */
  public static Path buildEngineJar(Path jar, String name) throws IOException {
    Path build = Files.createDirectories(jar.resolveSibling(jar.getFileName() + ".build"));
    Path source =
        Files.writeString(
            build.resolve("Grid.java"),
            """
            import org.bdmrf.task.*;
            public class Grid implements EngineProvider {
              public String name() { return "%s"; }
              public Engine open(Request request) { return Engine.sequential(); }
            }
            """
                .formatted(name));
    Path services = Files.createDirectories(build.resolve("META-INF/services"));
    Files.writeString(services.resolve(EngineProvider.class.getName()), "Grid");
    run("javac", "-cp", getLocation(Plugin.class), "-d", build, source);
    return packJar(jar, build);
  }

  /** A jar that declares its provider in module-info alone. */
  public static Path buildModularJar(Path jar, String pkg, String family) throws IOException {
    String body = "public String description() { return \"in \" + getClass().getModule(); }";
    return packJar(jar, compile(jar, pkg, family, body, true));
  }

  private static Path compile(Path jar, String pkg, String family, String body, boolean modular)
      throws IOException {
    Path build = Files.createDirectories(jar.resolveSibling(jar.getFileName() + ".build"));
    Path provider = build.resolve("Provider.java");
    Files.writeString(
        provider,
        """
        package %s;
        import org.bdmrf.family.*;
        public class Provider implements FamilyProvider {
          public String name() { return "%s"; }
          public Family create(FamilyOptions options) { throw new IllegalStateException(); }
          %s
        }
        """
            .formatted(pkg, family, body));
    Path classes = build.resolve("classes");
    String libraries = getLocation(Plugin.class) + File.pathSeparator + getLocation(Nullable.class);
    if (modular) {
      Path descriptor = build.resolve("module-info.java");
      Files.writeString(
          descriptor,
          "module %s { requires org.bdmrf.api; requires java.sql; provides %s with %s.Provider; }"
              .formatted(pkg, FamilyProvider.class.getName(), pkg));
      run("javac", "-p", libraries, "-d", classes, provider, descriptor);
    } else {
      run("javac", "-cp", libraries, "-d", classes, provider);
    }
    return classes;
  }

  private static Path packJar(Path jar, Path classes) {
    run("jar", "--create", "--file", jar, "-C", classes, ".");
    return jar;
  }

  private static Path getLocation(Class<?> type) {
    String url = type.getProtectionDomain().getCodeSource().getLocation().toString();
    return Path.of(java.net.URI.create(url));
  }

  private static void run(String tool, Object... arguments) {
    String[] words = Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new);
    assertThat(ToolProvider.findFirst(tool).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }
}
