package io.pumphouse.api.connection;

import java.util.List;

/** A connection whose changes commit together with a receipt, so that they happen once. */
public interface TransactionalResource extends NamedConnection {
    /**
     * Begins a transaction by claiming the key. If a rival holds it, waits for the rival to end. A failed receipt of
     * an earlier attempt is replaced; any other receipt is answered through {@link Transaction#earlier}.
     */
    Transaction begin(ReceiptKey key);

    /** Deletes the receipts of these runs. */
    void forget(List<String> runKeys);
}
