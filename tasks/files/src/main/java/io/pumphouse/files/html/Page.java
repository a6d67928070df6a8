package io.pumphouse.files.html;

import static java.util.Objects.requireNonNull;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.sheet.StoredBook;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jspecify.annotations.Nullable;

/** Finds a page's tables as it is parsed, and lets go of each row once it is stored. */
final class Page {
    private final StoredBook book;
    private final IdentityHashMap<Element, HtmlTable> open = new IdentityHashMap<>();

    Page(StoredBook book) {
        this.book = book;
    }

    void read(LocalFile file, @Nullable Charset encoding) throws IOException {
        try (PageText text = new PageText(file, encoding);
                StreamParser parser = new StreamParser(Parser.htmlParser()).parse(text, "")) {
            // An element comes when it is complete, so children come before their parents.
            for (Iterator<Element> elements = parser.iterator(); elements.hasNext(); ) {
                Element element = elements.next();
                if (element.nameIs("tr")) {
                    Element table = tableAround(element);
                    if (table != null && tableAround(table) == null && !HtmlTable.isFooter(element)) {
                        add(table, element);
                        forget(element);
                    }
                } else if (element.nameIs("table") && tableAround(element) == null) {
                    finish(element);
                    element.remove();
                }
            }
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    /** The white space between rows goes too, or it would pile up. */
    private static void forget(Element row) {
        for (Node before = row.previousSibling();
                before != null && !before.nameIs("tr");
                before = row.previousSibling()) {
            before.remove();
        }
        row.remove();
    }

    private static @Nullable Element tableAround(Element element) {
        Element above = element.parent();
        while (above != null && !above.nameIs("table")) {
            above = above.parent();
        }
        return above;
    }

    private HtmlTable stored(Element table) {
        return open.computeIfAbsent(table, any -> new HtmlTable(book));
    }

    private void add(Element table, Element row) throws IOException {
        stored(table).add(row);
        finishTablesIn(row);
    }

    private void finishTablesIn(Element parent) throws IOException {
        for (Element child = parent.firstElementChild(); child != null; child = child.nextElementSibling()) {
            if (child.nameIs("table")) {
                finish(child);
            } else {
                finishTablesIn(child);
            }
        }
    }

    /** Adds the rows that are left. A footer comes last, wherever it was written. */
    private void finish(Element table) throws IOException {
        HtmlTable stored = stored(table);
        List<Element> rows = new ArrayList<>();
        for (Element group : table.children()) {
            group.children().stream().filter(row -> row.nameIs("tr")).forEach(rows::add);
        }
        rows.sort(Comparator.comparing(HtmlTable::isFooter));
        for (Element row : rows) {
            add(table, row);
        }
        stored.endGroup();
        open.remove(table);
    }
}
