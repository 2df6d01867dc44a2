/** The interface for methods that select a graph's edges. */
package org.bdmrf.selection;
