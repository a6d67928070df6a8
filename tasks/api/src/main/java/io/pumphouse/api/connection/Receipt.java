package io.pumphouse.api.connection;

/**
 * What became of a step on one connection.
 *
 * @param outcome the engine's record of it, which the resource stores unread
 */
public record Receipt(boolean succeeded, String outcome) {}
