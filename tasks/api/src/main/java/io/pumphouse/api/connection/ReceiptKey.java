package io.pumphouse.api.connection;

/**
 * Names one step's work on one connection.
 *
 * @param run the run key, which every delivery of the same message shares
 * @param position the place in any loops around the step; empty outside one
 * @param attempt not part of the key: 1, or higher once an operator has retried the run
 */
public record ReceiptKey(String run, String step, String position, int attempt) {}
