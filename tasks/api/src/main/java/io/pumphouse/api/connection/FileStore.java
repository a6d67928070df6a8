package io.pumphouse.api.connection;

/** A connection that holds files. */
public interface FileStore extends NamedConnection {
    /** The file at {@code path}. Fails if the path leads out of the store, by {@code ..} or by a link. */
    LocalFile resolve(String path);
}
