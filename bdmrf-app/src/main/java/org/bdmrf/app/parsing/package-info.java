/** The text syntax that the entry point and the command line share. */
package org.bdmrf.app.parsing;
