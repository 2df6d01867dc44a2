import org.jspecify.annotations.NullMarked;

/** Tables, model files, graph exports and the report. */
@NullMarked
module org.bdmrf.io {
  requires transitive org.bdmrf.api;
  requires transitive org.bdmrf.inference;
  requires transitive org.bdmrf.mixedmarkov;
  requires tools.jackson.core;
  requires d3;
  requires de.siegmar.fastcsv;
  requires com.fasterxml.aalto;
  requires java.xml;
  requires org.apache.commons.compress;
  requires org.tukaani.xz;
  requires dev.hardwood.core;
  requires io.jhdf;

  // The two above are automatic modules, and so cannot require these themselves.
  requires com.github.luben.zstd_jni;
  requires com.ning.compress.lzf;
  requires org.apache.commons.lang3;
  requires org.lz4.java;
  requires org.slf4j;
  requires org.xerial.snappy;

  exports org.bdmrf.io.figure;
  exports org.bdmrf.io.graph;
  exports org.bdmrf.io.json;
  exports org.bdmrf.io.layout;
  exports org.bdmrf.io.mixed;
  exports org.bdmrf.io.model;
  exports org.bdmrf.io.output;
  exports org.bdmrf.io.report;
  exports org.bdmrf.io.result;
  exports org.bdmrf.io.table;

  uses org.bdmrf.format.TableFormat;

  provides org.bdmrf.format.TableFormat with
      org.bdmrf.io.format.Hdf5Format,
      org.bdmrf.io.format.MatrixMarketFormat,
      org.bdmrf.io.format.ParquetFormat,
      org.bdmrf.io.format.SpssFormat,
      org.bdmrf.io.format.UnsupportedFormat,
      org.bdmrf.io.table.DelimitedTextFormat,
      org.bdmrf.io.table.XlsxFormat;
}
