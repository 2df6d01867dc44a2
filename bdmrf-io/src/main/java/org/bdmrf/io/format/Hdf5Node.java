package org.bdmrf.io.format;

import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.bdmrf.data.InputException;

/** A group or dataset of an HDF5 file. Links are not followed, since they may leave the file. */
record Hdf5Node(String source, Node node) {
  Optional<Hdf5Node> findChild(String name) {
    return node instanceof Group group
        ? Optional.ofNullable(group.getChildren().get(name))
            .filter(child -> !child.isLink())
            .map(child -> new Hdf5Node(source, child))
        : Optional.empty();
  }

  /** The descendant at a path such as "raw/X". */
  Hdf5Node getDescendant(String path) {
    Hdf5Node current = this;
    for (String name : path.split("/", -1)) {
      current =
          current
              .findChild(name)
              .orElseThrow(() ->
                  new InputException(
                      "%s lacks '%s%s'. Save it again with a current release of anndata or Cell Ranger.",
                      source, node.getPath(), path));
    }
    return current;
  }

  List<String> listChildren() {
    return node instanceof Group group
        ? group.getChildren().keySet().stream().sorted().toList()
        : List.of();
  }

  Optional<Object> findAttribute(String name) {
    return Optional.ofNullable(node.getAttribute(name)).map(Attribute::getData);
  }

  boolean isGroup() {
    return node.isGroup();
  }

  long[] getDimensions() {
    return ((Dataset) node).getDimensionsAsLong();
  }

  /** The elements of a dataset, boxed. */
  List<Object> readValues() {
    Dataset dataset = (Dataset) node;
    SizeLimits.requireHeap(
        source,
        dataset.getSize()
            * (double) (SizeLimits.BYTES_PER_OBJECT + dataset.getDataType().getSize()));
    return listElements(dataset.getDataFlat());
  }

  List<String> readTexts() {
    return readValues().stream().map(String::valueOf).toList();
  }

  /** Elements of a vector, or whole rows of a matrix in row-major order. */
  double[] readSlice(long start, int length) {
    long[] dimensions = getDimensions();
    if (dimensions.length == 1) {
      return toDoubles(((Dataset) node).getData(new long[] {start}, new int[] {length}));
    }
    Object[] rows =
        (Object[])
            ((Dataset) node)
                .getData(new long[] {start, 0}, new int[] {length, (int) dimensions[1]});
    return Arrays.stream(rows).flatMapToDouble(row -> Arrays.stream(toDoubles(row))).toArray();
  }

  static List<Object> listElements(Object array) {
    return IntStream.range(0, Array.getLength(array))
        .mapToObj(index -> Array.get(array, index))
        .toList();
  }

  static double[] toDoubles(Object array) {
    double[] values = new double[Array.getLength(array)];
    switch (array) {
      case int[] integers -> Arrays.setAll(values, index -> integers[index]);
      case long[] integers -> Arrays.setAll(values, index -> (double) integers[index]);
      case float[] numbers -> Arrays.setAll(values, index -> numbers[index]);
      case double[] numbers -> System.arraycopy(numbers, 0, values, 0, values.length);
      // Booleans are enumerations.
      case String[] names ->
          Arrays.setAll(values, index -> Boolean.parseBoolean(names[index]) ? 1 : 0);
      default -> Arrays.setAll(values, index -> ((Number) Array.get(array, index)).doubleValue());
    }
    return values;
  }
}
