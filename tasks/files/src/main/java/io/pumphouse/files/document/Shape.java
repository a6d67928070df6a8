package io.pumphouse.files.document;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import io.pumphouse.files.records.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What all the nodes at one path of a document have in common. */
final class Shape {
    private static final int MOST_PATHS = 4 * Limits.MOST_COLUMNS;

    final String key;
    final @Nullable Shape parent;
    final Map<String, Shape> children = new LinkedHashMap<>();
    boolean isList;
    boolean hasValue;
    /** Whether it is a list that stays in one column. */
    boolean isKeptWhole;

    private @Nullable String label;
    private long count;
    private long lastParent = -1;

    private Shape(String key, @Nullable Shape parent) {
        this.key = key;
        this.parent = parent;
    }

    static Shape nothing() {
        return new Shape("", null);
    }

    /** Reads the whole document, so a fault anywhere in it is found before any row is given. Returns the root. */
    static Shape survey(Document document, LocalFile file) throws IOException {
        Shape root = nothing();
        Shape open = root;
        int paths = 1;
        for (Document.Step step = document.next(); step != Document.Step.END; step = document.next()) {
            if (step == Document.Step.CLOSE) {
                open.hasValue = open.hasValue || document.hasValue();
                open = requireNonNull(open.parent);
                continue;
            }
            Shape child = open.children.get(document.name());
            if (child == null) {
                child = new Shape(document.name(), open);
                open.children.put(child.key, child);
                checkPaths(++paths, file);
            }
            if (step == Document.Step.LIST) {
                child.isList = true;
            } else {
                child.isList |= child.lastParent == open.count;
                child.lastParent = open.count;
                child.count++;
                open = child;
            }
        }
        return root;
    }

    private static void checkPaths(int paths, LocalFile file) {
        if (paths > MOST_PATHS) {
            throw InputFiles.failure(
                    ErrorCode.LIMIT_EXCEEDED,
                    file,
                    "the document has over " + MOST_PATHS
                            + " different names, which is the limit; send a list of records that share their names");
        }
    }

    /** Its name without an attribute's mark or a namespace's prefix, unless only those tell it from a sibling. */
    String label(boolean xml) {
        if (xml && label == null) {
            requireNonNull(parent).labelChildren();
        }
        return xml ? requireNonNull(label) : key;
    }

    private void labelChildren() {
        Map<String, Long> uses =
                children.keySet().stream().collect(Collectors.groupingBy(Shape::plain, Collectors.counting()));
        for (Shape child : children.values()) {
            String plain = plain(child.key);
            child.label = XmlNames.decode(uses.getOrDefault(plain, 0L) > 1 ? child.key : plain);
        }
    }

    private static String plain(String key) {
        return key.substring(Math.max(key.lastIndexOf(':'), key.lastIndexOf('@')) + 1);
    }

    /** The labels from below {@code top} down to this shape. */
    String path(@Nullable Shape top, String separator, boolean xml) {
        if (this == top || parent == null) {
            return "";
        }
        String above = parent.path(top, separator, xml);
        return above + (above.isEmpty() ? "" : separator) + label(xml);
    }

    /** The lists below this shape that lie in no other list. */
    List<Shape> outermostLists() {
        List<Shape> lists = new ArrayList<>();
        for (Shape child : children.values()) {
            lists.addAll(child.isList ? List.of(child) : child.outermostLists());
        }
        return lists;
    }

    boolean isEmpty() {
        return children.isEmpty() && !hasValue;
    }
}
