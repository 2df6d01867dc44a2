package org.bdmrf.spark;

import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.deploy.master.Master;
import org.apache.spark.deploy.worker.Worker;
import org.apache.spark.rpc.RpcEnv;
import scala.Option;

/**
 * A standalone master and two workers of one core, on loopback. They live in this process, so they
 * cannot outlast it. Each worker starts an executor process for each application.
 */
final class Cluster implements AutoCloseable {
  /** What an application needs, to run briefly on both executors. */
  static final Map<String, String> SETTINGS =
      Map.of(
          "spark.executor.memory", "512m",
          "spark.cores.max", "2",
          "spark.scheduler.minRegisteredResourcesRatio", "1",
          "spark.scheduler.maxRegisteredResourcesWaitingTime", "120s",
          "spark.starvation.timeout", "120s");

  private static final String HOST = "127.0.0.1";

  private final List<RpcEnv> daemons = new ArrayList<>();
  private final String url;

  Cluster(Path directory) {
    SparkProvider.suppressLogging();
    SparkConf settings =
        new SparkConf(false)
            .set("spark.master.rest.enabled", "false")
            .set("spark.ui.filters", NotFoundFilter.class.getName());
    RpcEnv master = Master.startRpcEnvAndEndpoint(HOST, 0, 0, settings)._1();
    url = master.address().toSparkURL();
    for (int worker = 0; worker < 2; worker++) {
      String work = directory.resolve("worker-" + worker).toString();
      daemons.add(
          Worker.startRpcEnvAndEndpoint(
              HOST,
              0,
              0,
              1,
              512,
              new String[] {url},
              work,
              Option.apply(worker),
              settings,
              Option.empty()));
    }
    daemons.add(master);
  }

  String url() {
    return url;
  }

  @Override
  public void close() {
    for (RpcEnv daemon : daemons) {
      daemon.shutdown();
      daemon.awaitTermination();
    }
    for (ProcessHandle child : ProcessHandle.current().children().toList()) {
      child.destroyForcibly();
      child.onExit().join();
    }
  }

  /** A master's and a worker's web server have no switch, so this leaves them nothing to serve. */
  public static final class NotFoundFilter implements Filter {
    @Override
    public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain) {
      ((HttpServletResponse) response).setStatus(HttpServletResponse.SC_NOT_FOUND);
    }
  }
}
