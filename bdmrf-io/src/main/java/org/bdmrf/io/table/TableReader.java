package org.bdmrf.io.table;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.bdmrf.data.InputException;
import org.bdmrf.format.TableFormat;
import org.bdmrf.format.TableSink;
import org.bdmrf.format.TableSource;
import org.bdmrf.io.input.InputFile;
import org.bdmrf.io.output.MemoryFiles;
import org.bdmrf.io.output.TableContent;
import org.bdmrf.registry.Plugins;

/**
 * Reads a table in any {@link TableFormat}, gzipped or not. Unless the format declares its type, a
 * column becomes numbers if every observed cell is one, and labels otherwise. Immutable.
 *
 * <p>Every error in the file is an {@link InputException}.
 */
public final class TableReader {
  public static final int MAX_ROWS = 50_000_000;
  public static final int MAX_COLUMNS = 500_000;

  private final ReaderSettings settings;
  private final Supplier<Plugins> plugins;
  private final boolean hashed;

  /** Reads the formats on the module path and the class path. */
  public TableReader() {
    this(new ReaderSettings(), TableReader::loadFormats, false);
  }

  private TableReader(ReaderSettings settings, Supplier<Plugins> plugins, boolean hashed) {
    this.settings = settings;
    this.plugins = plugins;
    this.hashed = hashed;
  }

  /**
   * Markers of a missing value besides the standard ones, such as -99. One like {@code q*=9} holds
   * only in the columns that it names.
   */
  public TableReader withMissing(List<String> markers) {
    return withSettings(copy -> copy.missingMarkers = List.copyOf(markers));
  }

  /**
   * Default markers that are values, such as NA for Namibia. One like {@code country=NA} holds only
   * in the columns that it names.
   */
  public TableReader withNotMissing(List<String> markers) {
    return withSettings(copy -> copy.notMissing = List.copyOf(markers));
  }

  public TableReader withOrientation(Orientation orientation) {
    return withSettings(copy -> copy.orientation = orientation);
  }

  /** The encoding of text with no byte-order mark. The default is UTF-8. */
  public TableReader withEncoding(Charset encoding) {
    return withSettings(copy -> copy.encoding = encoding);
  }

  /** A point or a comma. By default it is detected in the first rows. */
  public TableReader withDecimalMark(char mark) {
    if (mark != '.' && mark != ',') {
      throw new InputException("The decimal mark must be '.' or ',', not '%s'.", mark);
    }
    return withSettings(copy -> copy.decimalMark = Optional.of(mark));
  }

  /** The sheet of a workbook. The default is the first visible one. */
  public TableReader withSheet(String name) {
    return withSettings(copy -> copy.sheet = Optional.of(name));
  }

  /**
   * Also keeps the {@linkplain org.bdmrf.data.Table#findSourceText original cells} of the columns
   * with such names, unless the file is transposed or declares its types.
   */
  public TableReader withSourceText(Predicate<String> columnNames) {
    return withSettings(copy -> copy.keepsSourceText = columnNames);
  }

  /** Leaves a sparse matrix's columns sparse, which suits preparation but not a fit. */
  public TableReader withSparseColumns() {
    return withSettings(copy -> copy.keepsSparse = true);
  }

  /** Reads the formats of the given registry. */
  public TableReader withPlugins(Plugins registry) {
    return new TableReader(settings, () -> registry, hashed);
  }

  /** Also computes {@link TableFile#sha256}. */
  public TableReader withHash() {
    return new TableReader(settings, plugins, true);
  }

  public Orientation orientation() {
    return settings.orientation;
  }

  /** Whether a cell with this text, such as NA, is missing by default in a table of text. */
  public static boolean isAlwaysMissing(String text) {
    return MissingMarkers.isDefault(text);
  }

  /** Reads a file, or a directory if a format accepts it. */
  public TableFile read(Path file) {
    TableCollector collector = new TableCollector(file.toString(), settings, false);
    return collector.toTableFile(collect(file, collector));
  }

  /** Reads a stream, such as standard input, and leaves it open. Messages use {@code name}. */
  public TableFile read(InputStream bytes, String name) {
    TableCollector collector = new TableCollector(name, settings, false);
    return collector.toTableFile(collect(bytes, name, Optional.empty(), collector));
  }

  /** Reads every cell as text. */
  CellBuffer readVerbatim(Path file) {
    TableCollector collector = new TableCollector(file.toString(), settings, true);
    collect(file, collector);
    return collector.toCells();
  }

  /** Lists the settings that differ from the defaults and affect the table. */
  @Override
  public String toString() {
    return settings.toString();
  }

  /** Loads no other kind of plugin, which would delay reading. */
  private static Plugins loadFormats() {
    return new Plugins(
        ServiceLoader.load(TableFormat.class).stream().map(ServiceLoader.Provider::get).toList());
  }

  private TableReader withSettings(Consumer<ReaderSettings> change) {
    ReaderSettings copy = settings.copy();
    change.accept(copy);
    return new TableReader(copy, plugins, hashed);
  }

  private Optional<String> collect(Path file, TableSink sink) {
    if (MemoryFiles.findInput(file).orElse(null) instanceof TableContent content) {
      content.toTable().columns().forEach(sink::addColumn);
      return Optional.empty();
    }

    if (!Files.isDirectory(file)) {
      return InputFile.read(
          file, bytes -> collect(bytes, file.toString(), Optional.of(file), sink));
    }
    collect(InputStream.nullInputStream(), file.toString(), Optional.of(file), sink);
    return Optional.empty();
  }

  /** Passes the content to the sink, and returns its hash if that was requested. */
  private Optional<String> collect(
      InputStream bytes, String name, Optional<Path> path, TableSink sink) {
    List<TableFormat> formats = plugins.get().getAll(TableFormat.class);
    try {
      DigestInputStream digested =
          new DigestInputStream(bytes, MessageDigest.getInstance("SHA-256")) {
            @Override
            public void close() {} // The caller owns the stream, and the digest needs the rest.
          };
      digested.on(hashed);
      TableSource source = StreamSource.open(digested, name, path, settings);
      formats.stream()
          .filter(format -> format.accepts(source))
          .max(Comparator.comparingInt(TableFormat::priority))
          .orElseThrow(() ->
              new InputException(
                  "%s is a directory, or no format accepts it; name the table's file.", name))
          .read(source, sink);
      if (!hashed) {
        return Optional.empty();
      }
      digested.transferTo(OutputStream.nullOutputStream());
      return Optional.of(HexFormat.of().formatHex(digested.getMessageDigest().digest()));
    } catch (InputException e) {
      throw e;
    } catch (IOException | RuntimeException e) {
      // Parsing libraries report a damaged file with unchecked exceptions of many types.
      InputException error =
          new InputException(
              "%s cannot be read (%s). Check that it is a complete file in one of these formats: %s.",
              name,
              Objects.requireNonNullElse(e.getMessage(), "it ends early"),
              formats.stream().map(TableFormat::name).collect(Collectors.joining(", ")));
      error.initCause(e);
      throw error;
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java platform has SHA-256.", e);
    }
  }
}
