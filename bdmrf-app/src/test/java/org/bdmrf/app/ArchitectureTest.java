package org.bdmrf.app;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAnyPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Requires;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("org.bdmrf");

  private static final DescribedPredicate<JavaClass> API =
      resideInAPackage("org.bdmrf..")
          .and(
              resideOutsideOfPackage(
                  "org.bdmrf.[families|numerics|inference|mixedmarkov|io|app].."));

  private static final Pattern COMMENT_OR_LITERAL =
      Pattern.compile(
          "(?s)//[^\\n]*|/\\*.*?\\*/|'\\\\?.'|\"\"\".*?\"\"\"|\"(?:[^\"\\\\]++|\\\\.)*+\"");

  /** The look-behind excludes CSS's {@code var(--name)}. */
  private static final Pattern OPTION = Pattern.compile("(?<!var\\()--[a-z]");

  static List<String> modules() {
    return List.of("api", "families", "numerics", "inference", "mixedmarkov", "io", "app");
  }

  private static Path getClassDirectory(String module) {
    return Path.of("..", "bdmrf-" + module, "target", "classes");
  }

  private static ModuleDescriptor readDescriptor(String module) throws IOException {
    try (InputStream in =
        Files.newInputStream(getClassDirectory(module).resolve("module-info.class"))) {
      return ModuleDescriptor.read(in);
    }
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("org.bdmrf.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  /** These are built after the app. With one package each, they can have no cycle. */
  @ParameterizedTest
  @ValueSource(strings = {"spark", "testkit"})
  void theAddOnsAreSinglePackages(String module) {
    assertThat(Path.of("..", "bdmrf-" + module, "src/main/java/org/bdmrf", module))
        .isNotEmptyDirectory()
        .isDirectoryNotContaining(Files::isDirectory);
  }

  /** Also fails if a module's classes were not imported, so that no rule holds by default. */
  @Test
  void modulesDependOnlyOnThoseBelowThem() {
    layeredArchitecture()
        .consideringOnlyDependenciesInLayers()
        .layer("api")
        .definedBy(API)
        .layer("families")
        .definedBy("org.bdmrf.families..")
        .layer("numerics")
        .definedBy("org.bdmrf.numerics..")
        .layer("inference")
        .definedBy("org.bdmrf.inference..")
        .layer("mixedmarkov")
        .definedBy("org.bdmrf.mixedmarkov..")
        .layer("io")
        .definedBy("org.bdmrf.io..")
        .layer("app")
        .definedBy("org.bdmrf.app..")
        .whereLayer("families")
        .mayNotBeAccessedByAnyLayer()
        .whereLayer("numerics")
        .mayOnlyBeAccessedByLayers("families", "inference", "mixedmarkov")
        .whereLayer("inference")
        .mayOnlyBeAccessedByLayers("io", "app")
        .whereLayer("mixedmarkov")
        .mayOnlyBeAccessedByLayers("io", "app")
        .whereLayer("io")
        .mayOnlyBeAccessedByLayers("app")
        .whereLayer("app")
        .mayNotBeAccessedByAnyLayer()
        .check(PRODUCT);
  }

  @Test
  void theApiNeedsOnlyTheJdk() {
    classes()
        .that(API)
        .should()
        .onlyDependOnClassesThat(API.or(resideInAnyPackage("java..", "org.jspecify..")))
        .check(PRODUCT);
  }

  /** The build's -Xlint:exports keeps a library that is not required so out of every signature. */
  @ParameterizedTest
  @MethodSource("modules")
  void noLibraryButGuiceIsPassedOn(String module) throws IOException {
    assertThat(readDescriptor(module).requires())
        .filteredOn(required -> required.modifiers().contains(Requires.Modifier.TRANSITIVE))
        .extracting(Requires::name)
        .allMatch(name -> name.matches("org\\.bdmrf\\..*|org\\.jspecify|com\\.google\\.guice"));
  }

  @Test
  void familiesAreReachedOnlyAsPlugins() throws IOException {
    assertThat(readDescriptor("families").exports()).isEmpty();
  }

  @Test
  void onlyTheAppKnowsGuiceAndTheCommandLine() {
    assertOnlyDependent(
        "org.bdmrf.app..", "com.google..", "jakarta.inject..", "picocli..", "me.tongfei..");
  }

  @Test
  void onlyIoKnowsFileFormats() {
    assertOnlyDependent(
        "org.bdmrf.io..",
        "tools.jackson..",
        "de.siegmar..",
        "org.dhatim..",
        "dev.hardwood..",
        "io.jhdf..");
  }

  /** A library's message takes a Setting, which each front end renders in its own syntax. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "api",
        "families",
        "numerics",
        "inference",
        "mixedmarkov",
        "io",
        "spark",
        "testkit",
        "app"
      })
  void onlyTheCommandLineSpellsAnOption(String module) throws IOException {
    Path root = Path.of("..", "bdmrf-" + module, "src/main/java");
    List<String> violations = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(path -> path.toString().endsWith(".java")).toList()) {
        if (!file.startsWith(root.resolve("org/bdmrf/app/cli"))
            && !file.endsWith("OptionNames.java")) {
          COMMENT_OR_LITERAL
              .matcher(Files.readString(file))
              .results()
              .map(MatchResult::group)
              .filter(token -> token.startsWith("\"") && OPTION.matcher(token).find())
              .forEach(literal -> violations.add(file.getFileName() + ": " + literal));
        }
      }
    }
    assertThat(violations).isEmpty();
  }

  private static void assertOnlyDependent(String dependent, String... dependencies) {
    noClasses()
        .that()
        .resideOutsideOfPackage(dependent)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(dependencies)
        .check(PRODUCT);
  }

  @ParameterizedTest
  @MethodSource("modules")
  void modulePathAndClassPathSeeTheSameProviders(String module) throws IOException {
    Map<String, Set<String>> inDescriptor = new HashMap<>();
    readDescriptor(module)
        .provides()
        .forEach(entry -> inDescriptor.put(entry.service(), Set.copyOf(entry.providers())));
    Map<String, Set<String>> inServices = new HashMap<>();
    File[] services = getClassDirectory(module).resolve("META-INF/services").toFile().listFiles();
    for (File service : services == null ? new File[0] : services) {
      inServices.put(service.getName(), Set.copyOf(Files.readAllLines(service.toPath())));
    }
    assertThat(inServices).isEqualTo(inDescriptor);
  }
}
