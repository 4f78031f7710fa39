/**
 * Job files: Sheaf's own in YAML, and Zuar Runner's. Start at {@link dev.sheaf.jobfile.JobSpec}.
 */
package dev.sheaf.jobfile;
