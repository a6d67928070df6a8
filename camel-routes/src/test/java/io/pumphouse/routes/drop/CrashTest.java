package io.pumphouse.routes.drop;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.delivery.Feed;
import io.pumphouse.api.delivery.TriggerHost;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills the feed before each of its acts in turn. */
class CrashTest {
    private static final String SETTINGS = "pattern: 'in/*.csv', ready: {marker: '*.ok'}";

    private static final class Death extends Error {
        private static final long serialVersionUID = 1L;
    }

    private int actsLeft;

    @Test
    void whereverAWorkerDiesEachFileIsLoadedOnceAndArchived(@TempDir Path homes) throws Exception {
        boolean died = true;
        for (int acts = 0; died; acts++) {
            try (DropFolder drops = new DropFolder(homes.resolve("home" + acts), SETTINGS)) {
                drops.put("in/a.csv", "rows");
                drops.put("in/a.ok", "");
                drops.put("in/b.csv", "");
                drops.put("in/b.ok", "");
                died = diesAfter(acts, drops);

                drops.restart();
                drops.run();
                drops.runAfter(30);
                drops.runAfter(30);

                assertThat(drops.host.loaded).as("after %d acts", acts).containsExactly("rows");
                assertThat(drops.files())
                        .as("after %d acts", acts)
                        .containsExactly(
                                "done/in/a.csv",
                                "done/in/a.ok",
                                "failed/in/b.csv",
                                "failed/in/b.csv.report.txt",
                                "failed/in/b.ok");
                assertThat(drops.server.folder.resolve("claimed")).isEmptyDirectory();
                assertThat(drops.host.revoked).isEmpty();
            }
        }
    }

    private boolean diesAfter(int acts, DropFolder drops) {
        actsLeft = Integer.MAX_VALUE;
        Feed feed = new Triggers(mortal(FileStore.class, drops.server.store()))
                .prepare(SETTINGS)
                .feed(mortal(TriggerHost.class, drops.host), drops);
        actsLeft = acts;
        try {
            feed.poll();
            drops.host.drain(feed);
            return false;
        } catch (Death death) {
            return true;
        }
    }

    private <T> T mortal(Class<T> type, T real) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    if (actsLeft-- <= 0) {
                        throw new Death();
                    }
                    try {
                        return method.invoke(real, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
                }));
    }
}
