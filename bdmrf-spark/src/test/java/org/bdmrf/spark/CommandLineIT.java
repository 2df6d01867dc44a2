package org.bdmrf.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.io.TempDir;

/** The package with the add-on, under a path with spaces, against a cluster. */
@DisabledOnOs(WINDOWS)
class CommandLineIT {
  private static final String PLUGIN =
      " --family 'snp*=binomial' --plugins 'my family.jar' --quiet ";

  /** These processes end before the optimising compiler could repay its time. */
  private static final String JVM_OPTIONS = "-XX:TieredStopAtLevel=1";

  @TempDir static Path directory;
  private static Cluster cluster;

  private record ShellResult(int status, String output) {
    static final ShellResult EMPTY_SUCCESS = new ShellResult(0, "");
  }

  @BeforeAll
  static void install() throws Exception {
    cluster = new Cluster(directory);
    Jars.buildBinomialPlugin(directory);
    Files.copy(Jars.GENOTYPES, directory.resolve("genotypes.json"));
    Files.copy(Path.of(System.getProperty("bdmrf.zip")), directory.resolve("package.zip"));
    ShellResult installed =
        runShell(
            """
            "$JAVA_HOME/bin/jar" xf package.zip
            mv bdmrf-* 'my tools'
            chmod +x 'my tools/bin/bdmrf'
            ln -s "$SPARK_HOME" 'my tools/spark'
            bdmrf simulate genotypes.json --plugins 'my family.jar' --rows 500 --out genotypes.csv -q
            """);
    assertThat(installed).isEqualTo(ShellResult.EMPTY_SUCCESS);
  }

  @AfterAll
  static void stop() {
    cluster.close();
  }

  @Test
  void theLauncherBootstrapsToTheSameFilesWithoutLogging() throws Exception {
    ShellResult run =
        runShell(
            """
            unset SPARK_HOME
            bdmrf %1$s --out threads 2> threads.log
            JAVA_OPTS=$SETTINGS bdmrf %1$s --out cluster --engine spark --master $MASTER 2> cluster.log
            diff threads.log cluster.log
            diff -r -x '.*' threads cluster
            """
                .formatted("bootstrap genotypes.csv" + PLUGIN + "--replicates 10 --case-drops 1"));
    assertThat(run).isEqualTo(ShellResult.EMPTY_SUCCESS);
    assertThat(directory.resolve("cluster/edges.csv")).content().contains("snp1,snp2");
  }

  /** Maven has no bin/spark-submit, so this starts the class that the script starts. */
  @Test
  void sparkSubmitComparesToTheSameFiles() throws Exception {
    ShellResult run =
        runShell(
            """
            awk '{print $0 "," (NR == 1 ? "arm" : NR %% 2 ? "a" : "b")}' genotypes.csv > arms.csv
            bdmrf %1$s --out direct
            cp -R 'my tools/lib' lib
            "$JAVA_HOME/bin/java" "@$SPARK_HOME/java.options" $SETTINGS -cp "$SPARK_HOME/jars/*" \\
              org.apache.spark.deploy.SparkSubmit --master $MASTER --class org.bdmrf.app.cli.Main \\
              --jars "$(ls lib/*.jar | paste -sd,)" "$SPARK_HOME/bdmrf-spark.jar" \\
              %1$s --out submitted --engine spark
            diff -r -x '.*' direct submitted
            """
                .formatted("compare arms.csv --by arm --permutations 20" + PLUGIN));
    assertThat(run.status).as(run.output).isZero();
    assertThat(run.output).doesNotContain("INFO");
  }

  @Test
  void rejectsAnUnreachableOrMissingMaster() throws Exception {
    int closedPort;
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      closedPort = socket.getLocalPort();
    }
    assertThat(runFailingFit("--master spark://127.0.0.1:" + closedPort))
        .contains("No Spark master answers");
    assertThat(runFailingFit("--master spark://127.0.0.1")).contains("spark://HOST:7077");
    assertThat(runFailingFit("")).contains("needs --master");
  }

  @Test
  void rejectsASparkThatCannotRunOnJava25() throws Exception {
    ShellResult run =
        runShell(
            """
            mkdir -p old/jars && touch old/jars/spark-core_2.13-4.0.1.jar
            SPARK_HOME=old bdmrf fit genotypes.csv --out rejected --engine spark --master local
            """);
    assertThat(run.status).isEqualTo(2);
    assertThat(run.output).contains("Spark 4.0.1", "Java 25", "4.2 or later");
  }

  private static String runFailingFit(String master) throws Exception {
    ShellResult run =
        runShell("bdmrf fit genotypes.csv" + PLUGIN + "--out rejected --engine=spark " + master);
    assertThat(run.status).as(run.output).isEqualTo(2);
    assertThat(run.output).hasLineCount(1);
    return run.output;
  }

  private static ShellResult runShell(String script) throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder("bash", "-ec", script);
    Map<String, String> environment = builder.environment();
    environment.put("PATH", directory.resolve("my tools/bin") + ":" + environment.get("PATH"));
    environment.put("MASTER", cluster.url());
    environment.put(
        "SETTINGS",
        JVM_OPTIONS
            + " -Dspark.executor.extraJavaOptions="
            + JVM_OPTIONS
            + " "
            + Cluster.SETTINGS.entrySet().stream()
                .map(setting -> "-D" + setting)
                .collect(Collectors.joining(" ")));
    Process process = builder.directory(directory.toFile()).redirectErrorStream(true).start();
    String output = process.inputReader().lines().collect(Collectors.joining("\n"));
    return new ShellResult(process.waitFor(), output);
  }
}
