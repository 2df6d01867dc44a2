/** Opening the files that are read. */
package org.bdmrf.io.input;
