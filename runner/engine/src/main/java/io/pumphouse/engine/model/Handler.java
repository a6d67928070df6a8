package io.pumphouse.engine.model;

/** The steps that an event runs. */
public record Handler(Block body, boolean propagate) {}
