/** Learns hidden pointers: which children have one, its targets, its context and its weights. */
package org.bdmrf.inference.pointer;
