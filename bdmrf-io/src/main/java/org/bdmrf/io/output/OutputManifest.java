package org.bdmrf.io.output;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/**
 * The files that runs have written to one directory. A file belongs to its run only while it has
 * the recorded checksum; an edited one belongs to the user.
 *
 * @param runs for each run, oldest first, its files' checksums by name
 */
record OutputManifest(List<Map<String, String>> runs) {
  private static final String SEPARATOR = "/";

  /** Reads a line for each run, of alternating names and checksums. An absent file has no runs. */
  static OutputManifest read(Path file) throws IOException {
    List<Map<String, String>> runs = new ArrayList<>();
    for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
      String[] fields = line.split(SEPARATOR, -1);
      Map<String, String> run = new LinkedHashMap<>();
      for (int i = 0; i + 1 < fields.length; i += 2) {
        run.put(fields[i], fields[i + 1]);
      }
      runs.add(run);
    }
    return new OutputManifest(runs);
  }

  static String computeChecksum(Path file) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32())) {
      long size = in.transferTo(OutputStream.nullOutputStream());
      return size + ":" + in.getChecksum().getValue();
    }
  }

  String format() {
    StringBuilder text = new StringBuilder();
    for (Map<String, String> run : runs) {
      StringJoiner line = new StringJoiner(SEPARATOR, "", "\n");
      run.forEach((name, checksum) -> line.add(name).add(checksum));
      text.append(line);
    }
    return text.toString();
  }

  /** The unmodified files of every run that wrote a name which {@code filter} accepts. */
  Set<String> findUnmodified(Predicate<String> filter, Path directory) throws IOException {
    Set<String> names = new LinkedHashSet<>();
    for (Map<String, String> run : runs) {
      if (run.keySet().stream().noneMatch(filter)) {
        continue;
      }
      for (Map.Entry<String, String> entry : run.entrySet()) {
        Path file = directory.resolve(entry.getKey());
        if (Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
            && computeChecksum(file).equals(entry.getValue())) {
          names.add(entry.getKey());
        }
      }
    }
    return names;
  }

  /** Adds a run, which replaces those that it shares a file name with. */
  OutputManifest withRun(Map<String, String> run) {
    List<Map<String, String>> kept = new ArrayList<>(runs);
    kept.removeIf(earlier -> !Collections.disjoint(earlier.keySet(), run.keySet()));
    kept.add(run);
    return new OutputManifest(kept);
  }
}
