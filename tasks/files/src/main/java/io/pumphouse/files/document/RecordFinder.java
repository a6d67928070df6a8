package io.pumphouse.files.document;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.files.InputFiles;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the shape of a document's records, and of the lists in them. */
final class RecordFinder {
    private final LocalFile file;
    private final boolean xml;
    private final Shape top;

    RecordFinder(LocalFile file, Shape root, boolean xml) {
        this.file = file;
        this.xml = xml;
        top = root.children.values().stream()
                .findFirst()
                .orElseThrow(
                        () -> InputFiles.failure(ErrorCode.EMPTY_INPUT, file, "the document is empty; send it again"));
    }

    /** Null if the path is right as far as it goes, and ends in something empty. */
    @Nullable
    Shape records(@Nullable String path) {
        if (path == null) {
            return xml ? obviousInXml() : obviousInJson();
        }
        // An XML path may leave out the root element.
        List<String> steps = steps(path, top);
        boolean namesRoot = xml && !steps.isEmpty() && child(requireNonNull(top.parent), steps.get(0)) != null;
        return follow(top, namesRoot ? steps.subList(1, steps.size()) : steps, "records", path);
    }

    Shape list(Shape record, String path) {
        Shape list = follow(record, steps(path, record), "children", path);
        if (list == null || list == record) {
            throw InputFiles.failure(
                    ErrorCode.MISSING_COLUMN,
                    file,
                    "no record has a list at " + RowErrors.quote(path) + "; check that path of 'children'");
        }
        return list;
    }

    private List<String> steps(String path, Shape from) {
        if (child(from, path) != null) {
            return List.of(path);
        }
        return Arrays.stream(path.replaceFirst("^\\$(\\.|$)", "").split(path.contains("/") ? "/" : "\\."))
                .filter(step -> !step.isEmpty())
                .toList();
    }

    private @Nullable Shape follow(Shape from, List<String> steps, String setting, String path) {
        Shape shape = from;
        for (String step : steps) {
            Shape next = child(shape, step);
            if (next == null && shape.isEmpty()) {
                return null;
            }
            if (next == null) {
                List<String> known = shape.children.values().stream()
                        .map(child -> child.label(xml))
                        .toList();
                throw InputFiles.failure(
                        ErrorCode.MISSING_COLUMN,
                        file,
                        "the document has no " + RowErrors.quote(step) + " for the path " + RowErrors.quote(path)
                                + " of '" + setting + "'; " + Names.suggest(step, known));
            }
            shape = next;
        }
        return shape;
    }

    private @Nullable Shape child(Shape shape, String step) {
        return shape.children.values().stream()
                .filter(child -> child.key.equals(step) || child.label(xml).equals(step))
                .findFirst()
                .orElse(null);
    }

    private Shape obviousInJson() {
        if (top.isList) {
            return top;
        }
        // An empty list may be the records on a day when there are none.
        List<Shape> lists =
                top.outermostLists().stream().filter(list -> !list.hasValue).toList();
        if (lists.size() > 1) {
            throw ambiguous(lists);
        }
        if (lists.size() == 1 && lists.get(0).isEmpty() && top.children.size() > 1) {
            throw ambiguous(List.of(lists.get(0), top));
        }
        return lists.isEmpty() ? top : lists.get(0);
    }

    /** Goes down through mere wrappers, so that a document with one record has the columns of one with several. */
    private @Nullable Shape obviousInXml() {
        Shape shape = top;
        while (!shape.isList) {
            boolean isTop = shape == top;
            List<Shape> parts = shape.children.values().stream()
                    .filter(child -> !isTop || !child.key.startsWith("@"))
                    .toList();
            if (parts.size() != 1 || (parts.get(0).children.isEmpty() && !parts.get(0).isList)) {
                return isTop && parts.isEmpty() && !shape.hasValue ? null : obviousBelow(shape);
            }
            shape = parts.get(0);
        }
        return shape;
    }

    private Shape obviousBelow(Shape shape) {
        List<Shape> lists = shape.outermostLists().stream()
                .filter(list -> !list.children.isEmpty())
                .toList();
        if (lists.isEmpty()) {
            return shape;
        }
        // Anything with parts that holds the list, or stands beside it, may be the only record of its kind.
        Shape list = lists.get(0);
        Shape holder = requireNonNull(list.parent);
        boolean isWrapped = holder.parent == top && holder.children.size() == 1;
        boolean isPlain = shape == top && lists.size() == 1 && (holder == top || isWrapped);
        if (isPlain) {
            return list;
        }
        List<Shape> candidates = new ArrayList<>(lists);
        candidates.add(lists.size() == 1 && shape == top ? holder : shape);
        throw ambiguous(candidates);
    }

    private PumphouseException ambiguous(List<Shape> candidates) {
        List<String> paths = candidates.stream()
                .map(shape -> "/" + shape.path(xml ? null : top, "/", xml))
                .toList();
        return InputFiles.failure(
                ErrorCode.AMBIGUOUS_LAYOUT,
                file,
                "the document has several things that could be its records; set 'records' to one of "
                        + Names.list(paths));
    }
}
