package org.bdmrf.app;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bdmrf.io.table.TableFile;

/** Records how a model was made, with nothing that is specific to one machine or one run. */
final class Provenance {
  private Provenance() {}

  static Map<String, String> of(TableFile data, long seed, String... options) {
    Map<String, String> entries = new LinkedHashMap<>();
    entries.put("version", Bdmrf.version());
    entries.put("seed", Long.toString(seed));
    data.sha256().ifPresent(hash -> entries.put("data_sha256", hash));
    entries.put(
        "options",
        Stream.of(options).filter(text -> !text.isEmpty()).collect(Collectors.joining("; ")));
    return entries;
  }
}
