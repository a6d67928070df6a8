package io.pumphouse.worker;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Makes deliveries with the same run key take turns within this worker. */
final class KeyLocks {
    private final Map<String, CompletableFuture<Void>> held = new ConcurrentHashMap<>();

    <T> T holding(String key, Supplier<T> work) {
        CompletableFuture<Void> released = new CompletableFuture<>();
        for (CompletableFuture<Void> other = held.putIfAbsent(key, released);
                other != null;
                other = held.putIfAbsent(key, released)) {
            other.join();
        }
        try {
            return work.get();
        } finally {
            held.remove(key);
            released.complete(null);
        }
    }
}
