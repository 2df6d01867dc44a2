package org.bdmrf.io.mixed;

import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * What a model file's name says of its content.
 *
 * @param extension in lower case, without the dot or any suffix of compression
 * @param compression as Commons Compress names it
 */
record ModelFileName(String extension, Optional<String> compression) {
  private static final Map<String, String> COMPRESSIONS =
      Map.of("gz", "gz", "bz2", "bzip2", "xz", "xz", "zst", "zstd");

  /** Other tools' formats, which are named and not read. */
  private static final Map<String, String> FOREIGN_FORMATS =
      Map.ofEntries(
          Map.entry("xml", "XML, such as XMLBIF"),
          Map.entry("xmlbif", "XMLBIF"),
          Map.entry("bifxml", "XMLBIF"),
          Map.entry("xdsl", "a GeNIe network"),
          Map.entry("net", "a Hugin network"),
          Map.entry("dsc", "a Microsoft belief network"),
          Map.entry("dne", "a Netica network"),
          Map.entry("neta", "a Netica network"),
          Map.entry("erg", "an Ergo network"),
          Map.entry("rds", "an R object"),
          Map.entry("rda", "an R workspace"),
          Map.entry("fg", "a libDAI factor graph"),
          Map.entry("lg", "a UAI model with logarithmic tables"),
          Map.entry("wcsp", "a toulbar2 cost function network"),
          Map.entry("cfn", "a toulbar2 cost function network"),
          Map.entry("cnf", "a DIMACS formula"),
          Map.entry("wcnf", "a weighted DIMACS formula"),
          Map.entry("zip", "an archive"),
          Map.entry("tar", "an archive"),
          Map.entry("tgz", "an archive"));

  static ModelFileName of(Path file) {
    String[] parts = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT).split("\\.", -1);
    Optional<String> compression =
        Optional.ofNullable(COMPRESSIONS.get(parts[parts.length - 1]))
            .filter(_ -> parts.length > 1);
    int index = parts.length - (compression.isPresent() ? 2 : 1);
    return new ModelFileName(index > 0 ? parts[index] : "", compression);
  }

  Optional<String> findForeignFormat() {
    return Optional.ofNullable(FOREIGN_FORMATS.get(extension));
  }

  /** Whether the name calls for any format but JSON. */
  boolean isNetworkFormat() {
    return extension.equals("uai") || extension.equals("bif") || findForeignFormat().isPresent();
  }
}
