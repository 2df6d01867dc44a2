package org.bdmrf.io.table;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.bdmrf.format.TableSource;

/** The XML parts of an xlsx file, and the relationships between them (ECMA-376, part 2). */
final class XlsxArchive implements Closeable {
  /** Receives the reader at a start tag, and may read on to that element's end. */
  @FunctionalInterface
  interface ElementHandler {
    void handle(XMLStreamReader xml) throws XMLStreamException;
  }

  /** A link to a part. The type is the last segment of its URI, such as "worksheet". */
  record Relationship(String id, String type, String path) {}

  /** How a character that XML forbids is written, such as _x000D_. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  private final ZipFile zip;
  private final XMLInputFactory factory = new InputFactoryImpl();

  XlsxArchive(TableSource source) throws IOException {
    Optional<Path> path = source.path();
    zip =
        path.isPresent()
            ? ZipFile.builder().setPath(path.get()).get()
            : ZipFile.builder().setByteArray(source.stream().readAllBytes()).get();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
  }

  /** The links from a part, or from the file itself if {@code path} is empty. */
  List<Relationship> readRelationships(String path) throws IOException {
    int nameIndex = path.lastIndexOf('/') + 1;
    String directory = path.substring(0, nameIndex);
    List<Relationship> relationships = new ArrayList<>();
    forEachElement(
        directory + "_rels/" + path.substring(nameIndex) + ".rels",
        xml -> {
          if (xml.getLocalName().equals("Relationship")) {
            String type = getAttribute(xml, "Type");
            String target = getAttribute(xml, "Target");
            relationships.add(
                new Relationship(
                    getAttribute(xml, "Id"),
                    type.substring(type.lastIndexOf('/') + 1),
                    target.startsWith("/") ? target.substring(1) : directory + target));
          }
        });
    return relationships;
  }

  boolean contains(String path) {
    return findEntry(path).isPresent();
  }

  void forEachElement(String path, ElementHandler handler) throws IOException {
    ZipArchiveEntry entry =
        findEntry(path).orElseThrow(() -> new IOException("it lacks the part " + path));
    try (InputStream bytes = zip.getInputStream(entry)) {
      XMLStreamReader xml = factory.createXMLStreamReader(bytes);
      while (xml.hasNext()) {
        if (xml.next() == XMLStreamConstants.START_ELEMENT) {
          handler.handle(xml);
        }
      }
    } catch (XMLStreamException e) {
      throw new IOException("the part " + path + " is not valid XML", e);
    }
  }

  /** An attribute in any namespace, which differ in strict files; empty if it is absent. */
  static String getAttribute(XMLStreamReader xml, String name) {
    for (int index = 0; index < xml.getAttributeCount(); index++) {
      if (xml.getAttributeLocalName(index).equals(name)) {
        return xml.getAttributeValue(index);
      }
    }
    return "";
  }

  /** Advances to the next start tag within the element named {@code parent}, if there is one. */
  static boolean nextDescendant(XMLStreamReader xml, String parent) throws XMLStreamException {
    int event = xml.next();
    while (event != XMLStreamConstants.START_ELEMENT
        && !(event == XMLStreamConstants.END_ELEMENT && xml.getLocalName().equals(parent))) {
      event = xml.next();
    }
    return event == XMLStreamConstants.START_ELEMENT;
  }

  /** Joins the runs of the current string element, without their phonetic readings. */
  static String readString(XMLStreamReader xml) throws XMLStreamException {
    String element = xml.getLocalName();
    StringBuilder text = new StringBuilder();
    boolean isPhonetic = false;
    while (nextDescendant(xml, element)) {
      isPhonetic |= xml.getLocalName().equals("rPh");
      if (!isPhonetic && xml.getLocalName().equals("t")) {
        text.append(xml.getElementText());
      }
    }
    return text.indexOf("_x") < 0
        ? text.toString()
        : ESCAPE
            .matcher(text)
            .replaceAll(match ->
                Matcher.quoteReplacement(
                    Character.toString(HexFormat.fromHexDigits(match.group(1)))));
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }

  /** Part names are not case-sensitive, and some programs write backslashes. */
  private Optional<ZipArchiveEntry> findEntry(String path) {
    return Collections.list(zip.getEntries()).stream()
        .filter(entry -> entry.getName().replace('\\', '/').equalsIgnoreCase(path))
        .findFirst();
  }
}
