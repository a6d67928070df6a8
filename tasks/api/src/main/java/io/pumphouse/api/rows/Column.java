package io.pumphouse.api.rows;

/** A column's name, as its source spells it, and its type. */
public record Column(String name, DataType type) {}
