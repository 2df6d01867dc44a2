package org.bdmrf.app;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bdmrf.data.Column;
import org.bdmrf.data.InputException;
import org.bdmrf.data.NumberColumn;
import org.bdmrf.data.Table;
import org.bdmrf.task.Seeds;

/**
 * An invented diary: five seven-point items, at five prompts a day for two weeks. A seventh of the
 * prompts are missed, ratings fall over the study, and tiredness rises through the day.
 */
public final class DiaryExample {
  private static final List<String> ITEMS =
      List.of("stressed", "worried", "sad", "tired", "active");
  private static final int STRESSED = 0;
  private static final int WORRIED = 1;
  private static final int SAD = 2;
  private static final int TIRED = 3;
  private static final int ACTIVE = 4;
  private static final int MAX_PERSON_COUNT = 10_000;
  private static final int DAY_COUNT = 14;
  private static final int PROMPT_COUNT = 5;
  private static final int BURN_IN_DAY_COUNT = 2;
  private static final double RESPONSE_RATE = 6.0 / 7;

  private DiaryExample() {}

  /** The answered prompts of so many people. */
  public static Table draw(int personCount, long seed) {
    if (personCount < 1 || personCount > MAX_PERSON_COUNT) {
      throw new InputException(
          "A diary has from 1 to %d people, not %d.", MAX_PERSON_COUNT, personCount);
    }
    List<double[]> rows = new ArrayList<>();
    for (int person = 1; person <= personCount; person++) {
      drawPerson(person, Seeds.stream(seed, person), rows);
    }
    List<String> names = Stream.concat(Stream.of("id", "day", "prompt"), ITEMS.stream()).toList();
    return new Table(
        "The example diary",
        IntStream.range(0, names.size())
            .<Column>mapToObj(c ->
                new NumberColumn(names.get(c), rows.stream().mapToDouble(row -> row[c]).toArray()))
            .toList());
  }

  private static void drawPerson(int person, RandomGenerator random, List<double[]> rows) {
    double[] levels = drawNormals(random, 0.6);
    levels[SAD] -= 0.7 * levels[ACTIVE];
    levels[TIRED] += 0.7 * levels[STRESSED];
    double reactivity = random.nextGaussian(0.25, 0.15);
    double[] state = new double[ITEMS.size()];
    for (int day = 1 - BURN_IN_DAY_COUNT; day <= DAY_COUNT; day++) {
      for (int prompt = 1; prompt <= PROMPT_COUNT; prompt++) {
        state = drawNextState(state, reactivity, random);
        double[] row = Arrays.copyOf(new double[] {person, day, prompt}, 3 + ITEMS.size());
        for (int item = 0; item < ITEMS.size(); item++) {
          double shared = -0.04 * day + (item == TIRED ? 0.2 * (prompt - 3) : 0);
          row[3 + item] = Math.clamp(Math.round(4.3 + shared + levels[item] + state[item]), 1, 7);
        }
        if (day > 0 && random.nextDouble() < RESPONSE_RATE) {
          rows.add(row);
        }
      }
    }
  }

  private static double[] drawNextState(double[] state, double reactivity, RandomGenerator random) {
    double[] next = drawNormals(random, 0.9);
    next[WORRIED] += 0.4 * next[STRESSED];
    next[SAD] += 0.4 * next[WORRIED];
    next[TIRED] -= 0.3 * next[ACTIVE];
    Arrays.setAll(next, item -> next[item] + 0.3 * state[item]);
    next[TIRED] += reactivity * state[STRESSED];
    next[SAD] -= 0.2 * state[ACTIVE];
    return next;
  }

  private static double[] drawNormals(RandomGenerator random, double standardDeviation) {
    return DoubleStream.generate(() -> random.nextGaussian(0, standardDeviation))
        .limit(ITEMS.size())
        .toArray();
  }
}
