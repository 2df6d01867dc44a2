package org.bdmrf.spark;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;

/** The address of a cluster, in any form that Spark takes. */
record MasterUrl(String text) {
  private static final String STANDALONE = "spark://";
  private static final Pattern HOST_AND_PORT = Pattern.compile("([^/]+):(\\d{1,5})");
  private static final int MAX_PORT = 65_535;
  private static final int CONNECT_TIMEOUT_MILLIS = 3000;

  /** Spark itself would keep trying a standalone master for a minute. */
  void requireReachable() {
    List<InetSocketAddress> masters = parseStandaloneMasters();
    if (!masters.isEmpty() && masters.stream().noneMatch(MasterUrl::acceptsConnection)) {
      throw new InputException(
          "No Spark master answers at %s. Check that it runs, and give the URL that heads its web"
              + " page.",
          text);
    }
  }

  /** Whether all executors run on this machine. */
  boolean isLoopback() {
    return text.matches("local(\\[.*|-cluster\\[.*)?|spark://(localhost|127\\.0\\.0\\.1):\\d+");
  }

  private List<InetSocketAddress> parseStandaloneMasters() {
    List<InetSocketAddress> masters = new ArrayList<>();
    if (text.startsWith(STANDALONE)) {
      for (String master : text.substring(STANDALONE.length()).split(",", -1)) {
        Matcher matcher = HOST_AND_PORT.matcher(master);
        if (!matcher.matches() || Integer.parseInt(matcher.group(2)) > MAX_PORT) {
          throw new InputException(
              "%s %s should have the form spark://HOST:7077.", Setting.MASTER, text);
        }
        masters.add(new InetSocketAddress(matcher.group(1), Integer.parseInt(matcher.group(2))));
      }
    }
    return masters;
  }

  private static boolean acceptsConnection(InetSocketAddress master) {
    try (Socket socket = new Socket()) {
      socket.connect(master, CONNECT_TIMEOUT_MILLIS);
      return true;
    } catch (IOException _) {
      return false;
    }
  }
}
