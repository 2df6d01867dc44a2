/** Assembles the node-wise regressions into edges and one set of node-conditionals. */
package org.bdmrf.inference.assembly;
