package io.pumphouse.api.connection;

import java.util.Optional;

/** A transaction under a receipt key. Only the engine holds one. */
public interface Transaction extends AutoCloseable {
    /** The receipt, if the work is already done or has already failed. There is then nothing to commit. */
    Optional<Receipt> earlier();

    /** Commits the work together with its receipt. If this throws, beginning again tells whether it committed. */
    void commit(Receipt receipt);

    /** Rolls back unless it has committed. */
    @Override
    void close();
}
