package org.bdmrf.io.format;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.bdmrf.data.InputException;
import org.bdmrf.format.TableSource;

/**
 * The header and the dictionary of an SPSS system file, as the PSPP Developers Guide documents
 * them. Reading past the buffer's end throws {@link BufferUnderflowException}.
 */
final class SpssDictionary {
  static final double SYSTEM_MISSING = -Double.MAX_VALUE;

  /** A case consists of slots of this many bytes. */
  static final int SLOT_SIZE = 8;

  private static final int VARIABLE = 2;
  private static final int VALUE_LABELS = 3;
  private static final int LABELED_VARIABLES = 4;
  private static final int DOCUMENT = 6;
  private static final int EXTENSION = 7;
  private static final int END = 999;

  private static final int MACHINE_INTEGERS = 3;
  private static final int DISPLAY_PARAMETERS = 11;
  private static final int LONG_NAMES = 13;
  private static final int VERY_LONG_STRINGS = 14;
  private static final int ENCODING = 20;
  private static final int LONG_STRING_MISSING_VALUES = 22;

  private static final int NOMINAL_MEASURE = 1;
  private static final int UTF_8_CODE_PAGE = 65001;

  final List<SpssVariable> variables = new ArrayList<>();
  final int compression;

  /** The number of cases, or -1 if it is not declared. */
  final int caseCount;

  final double bias;
  private final int weightSlot;
  private final ByteBuffer bytes;
  private final String source;
  private final Map<Integer, SpssVariable> variablesBySlot = new HashMap<>();
  private final Map<Integer, ByteBuffer> extensions = new HashMap<>();
  private final Charset charset;
  private int slotCount;

  /** Sets the buffer's byte order, and leaves it at the first case. */
  SpssDictionary(ByteBuffer bytes, TableSource source) {
    this.bytes = bytes;
    this.source = source.name();
    readSlice(64);
    int layoutCode = bytes.getInt();
    bytes.order(
        layoutCode == 2 || layoutCode == 3 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
    bytes.getInt(); // The number of slots, which some writers get wrong.
    compression = bytes.getInt();
    weightSlot = bytes.getInt();
    caseCount = bytes.getInt();
    bias = bytes.getDouble();
    readSlice(84);
    for (int type = bytes.getInt(); type != END; type = bytes.getInt()) {
      switch (type) {
        case VARIABLE -> readVariable();
        case VALUE_LABELS -> readValueLabels();
        case DOCUMENT -> readSlice(80L * bytes.getInt());
        case EXTENSION ->
            extensions.put(bytes.getInt(), readSlice((long) bytes.getInt() * bytes.getInt()));
        default -> throw createError("a record of the unknown type " + type);
      }
    }
    bytes.getInt();
    charset = findCharset().orElse(source.encoding());
    applyExtensions();
    for (SpssVariable variable : variables) {
      if (variable.offset + variable.width + (variable.width - 1) / 255 > getCaseSize()) {
        throw createError("a string that is wider than a case");
      }
    }
  }

  int getCaseSize() {
    return SLOT_SIZE * slotCount;
  }

  Optional<SpssVariable> findWeightVariable() {
    return Optional.ofNullable(variablesBySlot.get(weightSlot));
  }

  /** Decodes text that was read as ISO 8859-1. */
  String decode(String raw) {
    return new String(raw.getBytes(StandardCharsets.ISO_8859_1), charset).strip();
  }

  /** The bytes as ISO 8859-1, less trailing spaces and NULs. */
  static String trimPadding(byte[] text) {
    int end = text.length;
    while (end > 0 && (text[end - 1] == ' ' || text[end - 1] == 0)) {
      end--;
    }
    return new String(text, 0, end, StandardCharsets.ISO_8859_1);
  }

  private void readVariable() {
    int width = bytes.getInt();
    boolean hasLabel = bytes.getInt() != 0;
    int missingCount = bytes.getInt();
    int formatCode = (bytes.getInt() >> 16) & 0xFF;
    bytes.getInt();
    if (width < -1 || width > 255 || missingCount < -3 || missingCount > 3) {
      throw createError(
          "a variable of width " + width + " with " + missingCount + " missing values");
    }
    SpssVariable variable =
        new SpssVariable(readText(readSlice(SLOT_SIZE)), width, getCaseSize(), formatCode);
    if (hasLabel) {
      readSlice((bytes.getInt() + 3L) & ~3);
    }
    // A negative count stands for a range, which takes two of the values.
    if (missingCount < 0) {
      variable.missingMin = bytes.getDouble();
      variable.missingMax = bytes.getDouble();
      missingCount = -missingCount - 2;
    }
    for (int index = 0; index < missingCount; index++) {
      ByteBuffer value = readSlice(SLOT_SIZE);
      variable.missingNumbers.add(value.getDouble(0));
      variable.missingTexts.add(readText(value));
    }
    slotCount++;
    // A width of -1 continues the preceding string.
    if (width >= 0) {
      variables.add(variable);
      variablesBySlot.put(slotCount, variable);
    }
  }

  private void readValueLabels() {
    Map<Double, String> numberLabels = new HashMap<>();
    Map<String, String> textLabels = new HashMap<>();
    for (int count = bytes.getInt(); count > 0; count--) {
      ByteBuffer value = readSlice(SLOT_SIZE);
      int length = Byte.toUnsignedInt(bytes.get());
      String label = readText(readSlice(length));
      readSlice(7 - length % SLOT_SIZE);
      numberLabels.put(value.getDouble(0), label);
      textLabels.put(readText(value), label);
    }
    if (bytes.getInt() != LABELED_VARIABLES) {
      throw createError("value labels without their variables");
    }
    for (int count = bytes.getInt(); count > 0; count--) {
      SpssVariable variable = variablesBySlot.get(bytes.getInt());
      if (variable == null) {
        throw createError("value labels for an unknown variable");
      }
      variable.numberLabels = numberLabels;
      variable.textLabels = textLabels;
    }
  }

  private Optional<Charset> findCharset() {
    if (extensions.containsKey(ENCODING)) {
      return Optional.of(Charset.forName(readText(getExtension(ENCODING))));
    }
    ByteBuffer integers = getExtension(MACHINE_INTEGERS);
    int codePage = integers.remaining() < 32 ? 0 : integers.getInt(28);
    return Optional.of(codePage == UTF_8_CODE_PAGE ? "UTF-8" : "windows-" + codePage)
        .filter(Charset::isSupported)
        .map(Charset::forName);
  }

  private void applyExtensions() {
    ByteBuffer display = getExtension(DISPLAY_PARAMETERS);
    int stride = display.remaining() / Math.max(1, variables.size());
    for (int index = 0; stride >= Integer.BYTES && index < variables.size(); index++) {
      variables.get(index).nominal = display.getInt(index * stride) == NOMINAL_MEASURE;
    }
    Map<String, String> widths = readAssignments(VERY_LONG_STRINGS);
    Map<String, String> longNames = readAssignments(LONG_NAMES);
    Map<String, SpssVariable> variablesByName = new HashMap<>();
    for (int index = 0; index < variables.size(); index++) {
      SpssVariable variable = variables.get(index);
      String width = widths.get(variable.name);
      if (width != null) {
        // The dictionary lists a variable for every 252 bytes of the string.
        variable.width = Integer.parseInt(width.trim());
        int end = index + Math.ceilDiv(variable.width, 252);
        if (variable.width <= 0 || end > variables.size()) {
          throw createError("a string of width " + variable.width);
        }
        variables.subList(index + 1, end).clear();
      }
      variable.name = longNames.getOrDefault(variable.name, variable.name);
      variablesByName.put(variable.name, variable);
    }
    for (ByteBuffer record = getExtension(LONG_STRING_MISSING_VALUES); record.hasRemaining(); ) {
      SpssVariable variable = variablesByName.get(readText(readSlice(record, record.getInt())));
      int count = record.get();
      for (int length = record.getInt(); count > 0; count--) {
        String value = readText(readSlice(record, length));
        if (variable != null) {
          variable.missingTexts.add(value);
        }
      }
    }
  }

  /** An extension of the form KEY=VALUE, with tabs between the pairs. */
  private Map<String, String> readAssignments(int subtype) {
    Map<String, String> values = new HashMap<>();
    for (String pair : readText(getExtension(subtype)).split("\t", -1)) {
      String[] parts = pair.split("=", 2);
      if (parts.length == 2) {
        values.put(parts[0], parts[1]);
      }
    }
    return values;
  }

  private ByteBuffer getExtension(int subtype) {
    return extensions.getOrDefault(subtype, ByteBuffer.allocate(0));
  }

  private ByteBuffer readSlice(long length) {
    return readSlice(bytes, length);
  }

  static ByteBuffer readSlice(ByteBuffer buffer, long length) {
    if (length < 0 || length > buffer.remaining()) {
      throw new BufferUnderflowException();
    }
    ByteBuffer slice = buffer.slice(buffer.position(), (int) length).order(buffer.order());
    buffer.position(buffer.position() + (int) length);
    return slice;
  }

  private static String readText(ByteBuffer buffer) {
    byte[] text = new byte[buffer.remaining()];
    buffer.get(text);
    return trimPadding(text);
  }

  private InputException createError(String problem) {
    return new InputException(
        "%s is a damaged SPSS file: it has %s, near byte %d. Save it again.",
        source, problem, bytes.position());
  }
}
