package io.pumphouse.api.connection;

/** A store on this machine, whose files are read and written where they lie. */
@Called("a folder on this machine")
public interface LocalFolder extends FileStore {
    /** The file at {@code path}, which need not exist. */
    LocalFile resolve(String path);
}
