package io.pumphouse.files.document;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.CellVector.CellKind;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * JSON or XML as a walk through a tree of named nodes. An object's member, a list's item, an element and an attribute
 * are all nodes, and a list is a name that repeats. The outermost nodes are the children of an unseen root.
 */
interface Document extends Closeable {
    int MOST_DEPTH = 200;

    enum Step {
        OPEN,
        /** Ends the latest open node. */
        CLOSE,
        /** Says that the name is a list, though it may have no items. */
        LIST,
        END
    }

    Step next() throws IOException;

    /** After OPEN or LIST. An attribute's starts with @. */
    String name();

    /** After LIST: reads the list to its end, and returns it as JSON. */
    String wholeList() throws IOException;

    /** After CLOSE: whether the node is marked as null, and not merely empty. */
    boolean isNull();

    /** After CLOSE: whether the node has a value of its own. */
    boolean hasValue();

    /** After CLOSE: that value, which may be empty text even where {@link #hasValue} is false. */
    @Nullable
    String value() throws IOException;

    /** After CLOSE. */
    CellKind kind();

    boolean isXml();

    double progress();

    /** Opens a document at its start. */
    @FunctionalInterface
    interface Opener {
        Document open() throws IOException;
    }

    static PumphouseException tooDeep(Location location) {
        return new PumphouseException(
                ErrorCode.LIMIT_EXCEEDED,
                location,
                "the nesting is over " + MOST_DEPTH + " deep, which is the limit; flatten the document");
    }
}
