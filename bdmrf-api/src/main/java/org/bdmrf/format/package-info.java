/** The service provider interface for file formats of tables. */
package org.bdmrf.format;
