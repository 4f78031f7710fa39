package dev.sheaf.spi;

import java.time.Instant;

/** A run that changed a table. */
public record RunRecord(
    String id,
    Instant started,
    Instant finished,
    long filesLoaded,
    long filesFailed,
    long filesRemoved,
    long rowsLoaded,
    long rowsRejected) {}
