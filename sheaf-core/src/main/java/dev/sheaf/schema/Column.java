package dev.sheaf.schema;

import java.io.Serializable;

/** A name and a type. */
public record Column(String name, Type type) implements Serializable {}
