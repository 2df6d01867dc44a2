import org.jspecify.annotations.NullMarked;

/** The Guice wiring and the command line. */
@NullMarked
module org.bdmrf.app {
  requires transitive com.google.guice;
  requires transitive org.bdmrf.api;
  requires transitive org.bdmrf.io;
  requires com.google.common; // For Guice, which has no descriptor to say so.
  requires jakarta.inject; // Likewise.
  requires info.picocli;
  requires me.tongfei.progressbar;

  exports org.bdmrf.app;
  exports org.bdmrf.app.study;

  opens org.bdmrf.app to
      com.google.guice;
  opens org.bdmrf.app.cli to
      info.picocli;
}
