/** A resample's network from one Newton step about the whole table's fit, selection included. */
package org.bdmrf.inference.onestep;
