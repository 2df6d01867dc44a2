package org.bdmrf.io.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

/** Runs the formatter, the linter and the type checker on the report's scripts and styles. */
class ScriptCheckTest {
  /** As in package.json. */
  private static final int MIN_NODE_VERSION = 26;

  @Test
  void theScriptsAreFormattedAndPassTheChecks() throws IOException, InterruptedException {
    assumeTrue(
        Browser.findOnPath("npm").isPresent() && Browser.findOnPath("node").isPresent(),
        "node and npm are not on the PATH");
    int version = Integer.parseInt(run("node", "-p", "parseInt(process.versions.node)").strip());
    assumeTrue(
        version >= MIN_NODE_VERSION, "Node.js " + version + " is older than " + MIN_NODE_VERSION);
    run("npm", "install", "--no-save", "--no-audit", "--no-fund", "--prefer-offline");
    assertThat(run("npm", "run", "check")).contains("Checked");
  }

  /** Returns the output of a command, which must succeed, in the module's directory. */
  private static String run(String... command) throws IOException, InterruptedException {
    Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }
}
