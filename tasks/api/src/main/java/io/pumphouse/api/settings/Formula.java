package io.pumphouse.api.settings;

import io.pumphouse.api.Location;

/** The text of an expression, with the place of its first character. */
public record Formula(String text, Location location) {}
