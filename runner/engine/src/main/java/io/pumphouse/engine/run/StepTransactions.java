package io.pumphouse.engine.run;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.connection.Database;
import io.pumphouse.api.connection.DatabaseSession;
import io.pumphouse.api.connection.Receipt;
import io.pumphouse.api.connection.ReceiptKey;
import io.pumphouse.api.connection.Transaction;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A step's transactions, one for each database that it writes, and what their receipts say of earlier attempts. */
final class StepTransactions implements AutoCloseable {
    private final Map<Database, Database.DatabaseTransaction> fresh = new LinkedHashMap<>();
    private final Map<String, StepOutcome> earlier = new LinkedHashMap<>();

    /** Always in the order of their names, so that rival attempts cannot deadlock and commit in the same order. */
    void begin(List<Database> databases, ReceiptKey key) {
        for (Database database : databases.stream()
                .distinct()
                .sorted(Comparator.comparing(Database::name))
                .toList()) {
            Database.DatabaseTransaction transaction = database.begin(key);
            Optional<Receipt> receipt = transaction.earlier();
            if (receipt.isEmpty()) {
                fresh.put(database, transaction);
            } else {
                transaction.close();
                earlier.put(database.name(), StepOutcome.of(receipt.get()));
            }
        }
    }

    Optional<DatabaseSession> session(Database database) {
        if (earlier.containsKey(database.name())) {
            return Optional.empty();
        }
        return Optional.of(requireNonNull(fresh.get(database), "the plan does not list this database in writes()")
                .session());
    }

    Set<Database> open() {
        return fresh.keySet();
    }

    Collection<StepOutcome> earlier() {
        return earlier.values();
    }

    /** The earlier outcome, if it leaves nothing to do: it failed, or it succeeded everywhere. */
    Optional<StepOutcome> settled() {
        return earlier().stream()
                .filter(outcome -> !outcome.succeeded())
                .findFirst()
                .or(() -> earlier().stream()
                        .filter(outcome -> fresh.isEmpty() && !outcome.hasFiles())
                        .findFirst());
    }

    /** The connections on which an earlier attempt committed its work. */
    List<String> committed() {
        return earlier.entrySet().stream()
                .filter(entry -> entry.getValue().succeeded())
                .map(Map.Entry::getKey)
                .toList();
    }

    void commit(StepOutcome outcome) {
        if (!fresh.isEmpty()) {
            Receipt receipt = outcome.toReceipt();
            fresh.values().forEach(transaction -> transaction.commit(receipt));
        }
    }

    @Override
    public void close() {
        fresh.values().forEach(Transaction::close);
    }
}
