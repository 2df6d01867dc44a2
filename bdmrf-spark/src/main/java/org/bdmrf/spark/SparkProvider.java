package org.bdmrf.spark;

import java.io.File;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.task.Engine;
import org.bdmrf.task.EngineProvider;

/**
 * Provides the engine named "spark". Settings come from the system properties {@code spark.*},
 * which is where spark-submit puts its own. Spark stops the context when the process ends.
 */
public final class SparkProvider implements EngineProvider {
  @Override
  public String name() {
    return "spark";
  }

  @Override
  public Engine open(Request request) {
    return new SparkEngine(connect(request), request.local(), request.loader());
  }

  static JavaSparkContext connect(Request request) {
    MasterUrl master = resolveMaster(request);
    master.requireReachable();
    List<Path> jars = listJarsToDistribute(request.pluginJars());
    suppressLogging();
    try {
      JavaSparkContext context =
          new JavaSparkContext(SparkContext.getOrCreate(createConfiguration(master)));
      jars.forEach(jar -> context.addJar(jar.toUri().toString()));
      return context;
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      InputException error =
          new InputException(
              "Spark could not start on %s (%s). Check the URL, which is like spark://HOST:7077 or"
                  + " local[4], and that SPARK_HOME holds the cluster's version of Spark.",
              master.text(), String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
      error.initCause(e);
      throw error;
    }
  }

  /** Leaves logging unchanged if the user or the site has configured it. */
  static void suppressLogging() {
    if (System.getProperty("log4j2.configurationFile") == null
        && ClassLoader.getSystemResource("log4j2.properties") == null) {
      Object quiet = Objects.requireNonNull(SparkProvider.class.getResource("quiet.properties"));
      URI location = URI.create(quiet.toString());
      Configurator.reconfigure(location);
      // Under spark-submit, Spark restores its defaults when it next asks for a logger.
      new SparkConf(false).log();
      Configurator.reconfigure(location);
    }
  }

  private static MasterUrl resolveMaster(Request request) {
    String url = request.master().orElse(System.getProperty("spark.master"));
    if (url == null) {
      throw new InputException(
          "%s spark needs %s URL, such as spark://HOST:7077.", Setting.ENGINE, Setting.MASTER);
    }
    return new MasterUrl(url);
  }

  private static SparkConf createConfiguration(MasterUrl master) {
    SparkConf settings =
        new SparkConf()
            .setMaster(master.text())
            .setIfMissing("spark.app.name", "bdmrf")
            .setIfMissing("spark.ui.enabled", "false")
            .setIfMissing("spark.starvation.timeout", "30s");
    if (master.isLoopback()) {
      settings.setIfMissing("spark.driver.host", "127.0.0.1");
    }
    return settings;
  }

  /** An executor identifies jars by file name alone. */
  private static List<Path> listJarsToDistribute(List<Path> pluginJars) {
    List<Path> jars = new ArrayList<>(listApplicationJars());
    jars.addAll(pluginJars);
    Map<Path, Path> byName = new HashMap<>();
    for (Path jar : jars) {
      Path other = byName.put(jar.getFileName(), jar);
      if (other != null) {
        throw new InputException(
            "Spark cannot distribute both %s and %s, which share a name. Rename or remove the latter.",
            other, jar);
      }
    }
    return jars;
  }

  /**
   * The class path's jars that lie beside bdmrf's, or beside those of Commons Numbers, which tasks
   * use and Spark lacks: none under spark-submit, which ships them.
   */
  private static List<Path> listApplicationJars() {
    List<Path> classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.endsWith(".jar"))
            .map(entry -> Path.of(entry).toAbsolutePath())
            .toList();
    List<Path> libraryDirectories =
        classPath.stream()
            .filter(jar -> jar.toFile().getName().matches("(bdmrf|commons-numbers)-.*"))
            .map(Path::getParent)
            .toList();
    return classPath.stream().filter(jar -> libraryDirectories.contains(jar.getParent())).toList();
  }
}
