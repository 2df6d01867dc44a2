/** Runs the command line's commands for the R and Python packages. See clients/README.md. */
package org.bdmrf.app.cli.worker;
