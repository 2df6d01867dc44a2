/** The strength, the test and the verdict of every pair. */
package org.bdmrf.inference.evidence;
