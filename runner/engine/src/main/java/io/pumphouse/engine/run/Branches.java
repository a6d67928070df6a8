package io.pumphouse.engine.run;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.slf4j.MDC;

/** Work that goes on beside other work of the same run. Whoever starts a branch waits for it. */
final class Branches {
    private Branches() {}

    static <T> CompletableFuture<T> start(Site site, Supplier<T> work) {
        return CompletableFuture.supplyAsync(
                () -> {
                    MDC.put(Runner.LOG_RUN, site.run().start().id());
                    T result = work.get();
                    site.ledger().flushIfUrgent();
                    return result;
                },
                task -> new Thread(task, "branch").start());
    }

    static void awaitAny(Collection<? extends CompletableFuture<?>> branches) {
        await(CompletableFuture.anyOf(branches.toArray(CompletableFuture<?>[]::new)));
    }

    static void awaitAll(Collection<? extends CompletableFuture<?>> branches) {
        await(CompletableFuture.allOf(branches.toArray(CompletableFuture<?>[]::new)));
    }

    /** The result of a branch that has ended, or what it threw. */
    static <T> T resultOf(CompletableFuture<T> branch) {
        try {
            return branch.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static void await(CompletableFuture<?> event) {
        event.handle((result, failure) -> true).join();
    }
}
