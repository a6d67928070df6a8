package io.pumphouse.api.settings;

import io.pumphouse.api.Location;

/** SQL text. {@code ${...}} is refused in it: values arrive only as {@code :name} bind parameters. */
public record Sql(String text, Location location) {}
