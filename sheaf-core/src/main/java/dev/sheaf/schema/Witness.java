package dev.sheaf.schema;

import java.io.Serializable;

/** A value that changed a column's profile, and the profile from then on. */
public record Witness(long line, String value, Profile profile) implements Serializable {}
