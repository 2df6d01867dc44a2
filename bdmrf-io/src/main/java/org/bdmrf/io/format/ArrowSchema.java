package org.bdmrf.io.format;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The Arrow schema that pandas and R embed in a Parquet file, which alone tells whether a factor is
 * ordered. It is a FlatBuffers message, whose field numbers come from Arrow's Schema.fbs.
 */
final class ArrowSchema {
  private static final int MESSAGE_HEADER = 2;
  private static final int SCHEMA_FIELDS = 1;
  private static final int FIELD_NAME = 0;
  private static final int FIELD_DICTIONARY = 4;
  private static final int DICTIONARY_IS_ORDERED = 2;

  private final ByteBuffer bytes;

  private ArrowSchema(ByteBuffer bytes) {
    this.bytes = bytes;
  }

  static Set<String> findOrderedFields(Map<String, String> metadata) {
    String encoded = metadata.get("ARROW:schema");
    return encoded == null
        ? Set.of()
        : new ArrowSchema(
                ByteBuffer.wrap(Base64.getDecoder().decode(encoded)).order(ByteOrder.LITTLE_ENDIAN))
            .findOrderedFields();
  }

  private Set<String> findOrderedFields() {
    // The message follows its length, which since Arrow 0.15 follows a marker of -1.
    int message = dereference(bytes.getInt(0) == -1 ? 8 : 4);
    int fields =
        dereference(locateField(dereference(locateField(message, MESSAGE_HEADER)), SCHEMA_FIELDS));
    Set<String> names = new HashSet<>();
    for (int index = 1; index <= bytes.getInt(fields); index++) {
      int field = dereference(fields + Integer.BYTES * index);
      int dictionary = locateField(field, FIELD_DICTIONARY);
      int flag = dictionary < 0 ? -1 : locateField(dereference(dictionary), DICTIONARY_IS_ORDERED);
      if (flag >= 0 && bytes.get(flag) != 0) {
        int name = dereference(locateField(field, FIELD_NAME));
        names.add(
            StandardCharsets.UTF_8
                .decode(bytes.slice(name + Integer.BYTES, bytes.getInt(name)))
                .toString());
      }
    }
    return names;
  }

  private int dereference(int position) {
    return position + bytes.getInt(position);
  }

  /** The position of a table's field, or -1 if it is absent. */
  private int locateField(int table, int fieldNumber) {
    int vtable = table - bytes.getInt(table);
    int slot = 4 + 2 * fieldNumber;
    int offset = slot < bytes.getChar(vtable) ? bytes.getChar(vtable + slot) : 0;
    return offset == 0 ? -1 : table + offset;
  }
}
