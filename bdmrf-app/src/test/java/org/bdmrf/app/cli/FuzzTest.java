package org.bdmrf.app.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.bdmrf.task.Seeds;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** For a long run, give more tries and another seed: -Dfuzz.tries=20000 -Dfuzz.seed=2. */
class FuzzTest {
  private static final int TRIES = Integer.getInteger("fuzz.tries", 40);
  private static final long SEED = Long.getLong("fuzz.seed", 1);

  @ParameterizedTest
  @EnumSource
  void aMutatedInputGivesAResultOrAnInputError(Fuzzer.Input input, @TempDir Path directory)
      throws IOException {
    for (int attempt = 0; attempt < TRIES; attempt++) {
      List<String> command =
          new Fuzzer(directory, Seeds.stream(SEED, attempt).nextLong()).command(input);
      Assertions.assertTimeoutPreemptively(
          Duration.ofMinutes(2), () -> Fuzzer.assertResultOrInputError(command), "Try " + attempt);
    }
  }
}
