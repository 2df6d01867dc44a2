import org.jspecify.annotations.NullMarked;

/** JUnit contracts that a plugin's tests inherit. */
@NullMarked
module org.bdmrf.testkit {
  requires transitive org.bdmrf.api;
  requires transitive org.bdmrf.inference;
  requires transitive org.bdmrf.mixedmarkov;
  requires transitive org.junit.jupiter.api;
  requires org.bdmrf.io;

  exports org.bdmrf.testkit;
}
