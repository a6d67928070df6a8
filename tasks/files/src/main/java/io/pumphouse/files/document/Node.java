package io.pumphouse.files.document;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.CellVector.CellKind;
import io.pumphouse.files.records.Limits;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A part of the record that is being read. */
final class Node {
    private static final int MOST_NODES = 2_000_000;

    final Shape shape;

    @Nullable
    String value;

    boolean isNull;
    /** Whether it stands for a whole list, whose JSON is its value. */
    boolean isList;

    CellKind kind = CellKind.TEXT;

    @Nullable
    Node firstChild;

    @Nullable
    Node next;

    private Node(Shape shape) {
        this.shape = shape;
    }

    /** Reads the node that has just opened, with all that is in it. */
    static Node read(Document document, Shape shape, Location location) throws IOException {
        return new Filler(document, location).read(shape);
    }

    /** A name that the survey did not meet means that the file has changed since. */
    static Shape childOf(Shape shape, Document document) throws IOException {
        Shape child = shape.children.get(document.name());
        if (child == null) {
            throw new IOException("the file changed while it was read");
        }
        return child;
    }

    private static final class Filler {
        private final Document document;
        private final Location location;
        private long characters;
        private int nodes;

        Filler(Document document, Location location) {
            this.document = document;
            this.location = location;
        }

        Node read(Shape shape) throws IOException {
            if (++nodes > MOST_NODES) {
                throw new PumphouseException(
                        ErrorCode.LIMIT_EXCEEDED,
                        location,
                        "the record has over " + MOST_NODES
                                + " values, which is the limit; set 'records' to the list inside it");
            }
            Node node = new Node(shape);
            Node last = null;
            for (Document.Step step = document.next(); step != Document.Step.CLOSE; step = document.next()) {
                Shape inner = childOf(shape, document);
                if (step == Document.Step.OPEN || inner.isKeptWhole) {
                    Node child = step == Document.Step.OPEN ? read(inner) : readList(inner);
                    if (last == null) {
                        node.firstChild = child;
                    } else {
                        last.next = child;
                    }
                    last = child;
                }
            }
            node.value = shape.hasValue || shape.children.isEmpty() ? document.value() : null;
            node.kind = document.kind();
            node.isNull = document.isNull() && node.firstChild == null;
            return counted(node);
        }

        private Node readList(Shape shape) throws IOException {
            Node node = new Node(shape);
            node.isList = true;
            node.value = document.wholeList();
            return counted(node);
        }

        private Node counted(Node node) {
            characters += node.value == null ? 0 : node.value.length();
            if (characters > Limits.MOST_VALUE_BYTES) {
                throw Limits.tooLarge(location, "the record");
            }
            return node;
        }
    }
}
