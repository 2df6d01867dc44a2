package org.bdmrf.io.output;

import java.io.IOException;

/** An operation on the file system. */
@FunctionalInterface
interface FileOperation {
  void run() throws IOException;
}
