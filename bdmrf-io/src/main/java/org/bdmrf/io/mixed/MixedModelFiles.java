package org.bdmrf.io.mixed;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.bdmrf.data.Diagnostic;
import org.bdmrf.data.InputException;
import org.bdmrf.data.Setting;
import org.bdmrf.io.input.InputFile;
import org.bdmrf.io.json.JsonReader;
import org.bdmrf.io.json.JsonValue;
import org.bdmrf.io.output.Content;
import org.bdmrf.mixedmarkov.model.MixedMarkovModel;
import org.bdmrf.mixedmarkov.model.Posterior;

/**
 * Reads and writes mixed Markov models: as UAI where the name ends in .uai, as BIF (reading only)
 * where it ends in .bif, and else as JSON. A file to be read may add .gz, .bz2, .xz or .zst.
 */
public final class MixedModelFiles {
  /** Four times what the strongest preset of xz needs. */
  private static final int MAX_DECOMPRESSOR_KIB = 256 << 10;

  private static final int HEAD_LENGTH = 64;
  private static final Pattern NETWORK_HEAD =
      Pattern.compile("[\\s\\uFEFF]*(?:(MARKOV|BAYES)|network)\\s");

  private MixedModelFiles() {}

  public static MixedMarkovModel read(Path file) {
    return read(file, _ -> {});
  }

  /** Also reports what is doubtful in the file. */
  public static MixedMarkovModel read(Path file, Consumer<Diagnostic> notes) {
    ModelFileName name = ModelFileName.of(file);
    String source = file.toString();
    if (name.findForeignFormat().isPresent()) {
      throw new InputException(
          "By its name, %s is %s, which bdmrf does not read. Give the model as .uai, .bif or JSON.",
          file, name.findForeignFormat().get());
    }
    return switch (name.extension()) {
      case "uai" -> parse(file, bytes -> UaiReader.readModel(createReader(bytes), source, notes));
      case "bif" -> {
        MixedMarkovModel network = parse(file, bytes -> BifReader.readModel(bytes, source));
        ConditionalTableCheck.check(network, source).ifPresent(notes);
        yield network;
      }
      default -> MixedModelJson.read(readJson(file));
    };
  }

  /** Reads a model to be learned, whose tables a JSON file may leave out. */
  public static MixedMarkovModel readStructure(Path file) {
    return isJson(file) ? MixedModelJson.readStructure(readJson(file)) : read(file);
  }

  /** Whether a model file of this name holds JSON. */
  public static boolean isJson(Path file) {
    return !ModelFileName.of(file).isNetworkFormat();
  }

  /** Reads a JSON model of any kind, compressed or not. */
  public static JsonValue readJson(Path file) {
    return hasExtension(file, ".json")
        ? JsonReader.read(file)
        : parse(
            file, bytes -> JsonReader.read(rejectMisnamedNetwork(bytes, file), file.toString()));
  }

  /** Returns the same bytes, unless their first word is that of UAI or BIF. */
  private static InputStream rejectMisnamedNetwork(InputStream bytes, Path file)
      throws IOException {
    InputStream buffered = new BufferedInputStream(bytes);
    buffered.mark(HEAD_LENGTH);
    Matcher head =
        NETWORK_HEAD.matcher(new String(buffered.readNBytes(HEAD_LENGTH), StandardCharsets.UTF_8));
    buffered.reset();
    if (head.lookingAt()) {
      throw new InputException(
          "%s starts like a %s file. Give its name that extension.",
          file, head.group(1) == null ? ".bif" : ".uai");
    }
    return buffered;
  }

  /** Reads UAI evidence, whose indexes follow the model's order of variables and states. */
  public static Posterior readEvidence(Path file, MixedMarkovModel model) {
    return parse(file, bytes -> UaiEvidence.read(createReader(bytes), file.toString(), model));
  }

  /** Reads the variables of a UAI query file for marginal MAP, and returns their names. */
  public static List<String> readQuery(Path file, MixedMarkovModel model) {
    return parse(file, bytes -> UaiEvidence.readQuery(createReader(bytes), file.toString(), model));
  }

  /** What a file of this name should hold. */
  public static Content content(MixedMarkovModel model, Path file) {
    if (hasExtension(file, ".uai")) {
      return UaiWriter.model(model);
    }
    if (!isJson(file) || ModelFileName.of(file).compression().isPresent()) {
      throw new InputException(
          "A model is written as uncompressed UAI or JSON, so %s must not be %s.",
          Setting.OUTPUT, file);
    }
    return MixedModelJson.write(model, Map.of());
  }

  /** The model as UAI or JSON, or its drawing, as the name ends in .uai, .json or .svg. */
  public static Content export(Posterior posterior, Path file) {
    if (hasExtension(file, ".svg")) {
      return ModelDrawing.of(posterior);
    }
    if (!hasExtension(file, ".uai") && !hasExtension(file, ".json")) {
      throw new InputException(
          "%s must end in .uai, .json or .svg, which %s does not.", Setting.OUTPUT, file);
    }
    if (!IntStream.range(0, posterior.model().variables().size()).allMatch(posterior::isFree)) {
      throw new InputException(
          "Only a drawing shows evidence. To apply it, condition the model first.");
    }
    return content(posterior.model(), file);
  }

  private static <T> T parse(Path file, InputFile.Parser<T> parser) {
    Optional<String> compression = ModelFileName.of(file).compression();
    return InputFile.read(
        file,
        compression.isEmpty()
            ? parser
            : bytes -> {
              try (InputStream content =
                  new CompressorStreamFactory(true, MAX_DECOMPRESSOR_KIB)
                      .createCompressorInputStream(
                          compression.get(), new BufferedInputStream(bytes))) {
                return parser.parse(content);
              } catch (IOException _) {
                throw new InputException(
                    "%s is truncated, or is not compressed as its name says.", file);
              }
            });
  }

  private static boolean hasExtension(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }

  private static Reader createReader(InputStream bytes) {
    return new InputStreamReader(bytes, StandardCharsets.UTF_8);
  }
}
