package org.bdmrf.app.cli;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CdsTrainingRunTest {
  @Test
  void everyTrainingCommandSucceeds(@TempDir Path directory) {
    for (String[] command : CdsTrainingRun.listCommands(directory)) {
      CommandRun.assertSuccess((Object[]) command);
    }
  }
}
