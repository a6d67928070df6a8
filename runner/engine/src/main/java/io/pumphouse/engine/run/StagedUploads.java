package io.pumphouse.engine.run;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.connection.FileServer;
import io.pumphouse.api.connection.FileStore;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The files that a step writes to servers. Each is made here, sent before the commit, and renamed after it. */
final class StagedUploads {
    private static final Logger LOG = LoggerFactory.getLogger(StagedUploads.class);

    private record Target(FileServer server, String path) {}

    private final Map<Target, Path> localByTarget = new LinkedHashMap<>();
    private final Deque<FileServer.Draft> unpublished = new ArrayDeque<>();

    Path stage(FileServer server, String path, Spool spool) {
        Target target = new Target(server, path);
        if (localByTarget.containsKey(target)) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    Location.named(path),
                    "the step writes this file twice; choose another name");
        }
        Path local = spool.newFile();
        localByTarget.put(target, local);
        return local;
    }

    void send(String owner, StopSignal stop) throws IOException {
        Thread sender = Thread.currentThread();
        for (Map.Entry<Target, Path> file : localByTarget.entrySet()) {
            FileServer server = file.getKey().server();
            String path = file.getKey().path();
            StepContext.Registration aborting = stop.onStop(() -> server.abort(sender));
            try (aborting) {
                server.makeFolder(FileStore.folderOf(path));
                unpublished.add(server.draft(path, owner, out -> Files.copy(file.getValue(), out)));
            }
        }
    }

    void publish() {
        while (!unpublished.isEmpty()) {
            unpublished.element().publish();
            unpublished.remove();
        }
    }

    void close() {
        localByTarget.values().forEach(Spool::remove);
        for (FileServer.Draft draft : unpublished) {
            try {
                draft.discard();
            } catch (PumphouseException e) {
                LOG.warn("could not remove a draft: {}", e.getMessage());
            }
        }
    }
}
