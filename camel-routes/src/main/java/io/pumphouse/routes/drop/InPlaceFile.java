package io.pumphouse.routes.drop;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.Sha256;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.delivery.Delivery;
import io.pumphouse.api.rows.RowErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The content that a message names, in a file that its sender can still change. */
final class InPlaceFile implements Delivery.Content {
    private final FileStore store;
    private final String path;
    private final String hash;
    private volatile boolean isAsPosted = true;
    private volatile long size = Long.MAX_VALUE;

    InPlaceFile(FileStore store, String path, String hash) {
        this.store = store;
        this.path = path;
        this.hash = hash;
    }

    /** Does not fail for other content or none, so that a run which has committed can still end as a success. */
    @Override
    public void saveTo(Path target) throws IOException {
        try {
            List<String> paths = Parcel.pathsAt(store, path);
            Parcel.save(store, paths, target);
            size = Files.size(target);
            isAsPosted = hash.equals(paths.size() == 1 ? Sha256.of(target) : ContentHash.ofEntries(target));
        } catch (PumphouseException e) {
            if (e.code() != ErrorCode.FILE_NOT_FOUND) {
                throw e;
            }
            Files.write(target, new byte[0]);
            isAsPosted = false;
        }
    }

    void confirmWhole() {
        if (!isAsPosted || store.stat(path).filter(now -> now.size() > size).isPresent()) {
            throw new PumphouseException(
                    ErrorCode.INPUT_CHANGED,
                    null,
                    RowErrors.quote(path)
                            + " was changed or removed before its load had ended; what it holds now is loaded as a run of its own");
        }
    }
}
