package io.pumphouse.api.connection;

import java.io.IOException;

/** A store on another machine. */
public interface FileServer extends FileStore {
    /** A file that has arrived under a hidden name. */
    interface Draft {
        /** Gives it its name, in place of any file that has it. */
        void publish();

        void discard();
    }

    /** The first half of {@link #upload}. If it fails, it leaves no draft. */
    Draft draft(String path, String owner, Content content) throws IOException;
}
