import org.jspecify.annotations.NullMarked;

/** The one copy of each numerical routine. The kernels use the Vector API if the JVM has it. */
@NullMarked
@SuppressWarnings("module") // The modules that it exports to are compiled later.
module org.bdmrf.numerics {
  requires transitive org.bdmrf.api;
  requires org.apache.commons.numbers.gamma;

  exports org.bdmrf.numerics to
      org.bdmrf.families,
      org.bdmrf.inference,
      org.bdmrf.mixedmarkov;
}
