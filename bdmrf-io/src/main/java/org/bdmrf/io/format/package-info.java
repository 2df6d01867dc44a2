/** The table formats that declare their types, and the detection of those that are not read. */
package org.bdmrf.io.format;
