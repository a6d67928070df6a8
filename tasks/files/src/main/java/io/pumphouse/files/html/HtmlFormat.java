package io.pumphouse.files.html;

import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.api.format.ReadOptions;
import io.pumphouse.api.format.Specimen;
import io.pumphouse.files.parts.Markup;
import io.pumphouse.files.sheet.Book;
import io.pumphouse.files.sheet.SheetFormat;
import io.pumphouse.files.sheet.StoredBook;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;

/** The tables of a web page, which many programs export under the name .xls. Each is named by its position. */
public final class HtmlFormat extends SheetFormat {
    private static final String DOCUMENT_TYPE = "<!doctype html";
    private static final Set<String> PAGE_STARTS = Set.of("html", "head", "style", "link", "script");
    // An XML document may start with one of these too, but has no rows of cells.
    private static final Set<String> FRAGMENT_STARTS = Set.of(
            "table", "body", "meta", "title", "div", "span", "p", "br", "b", "font", "center", "form", "h1", "h2", "h3",
            "h4", "img");

    @Override
    public String name() {
        return "html";
    }

    @Override
    public Match recognises(Specimen specimen) {
        String root = Markup.root(specimen.head());
        if (root.isEmpty()) {
            return specimen.head().regionMatches(true, 0, DOCUMENT_TYPE, 0, DOCUMENT_TYPE.length())
                    ? Match.CERTAIN
                    : Match.NO;
        }
        String head = Markup.plain(specimen.head());
        boolean hasCells = head.contains("<tr")
                && Pattern.compile("<t[dh][\\s>]").matcher(head).find();
        boolean isPage = head.contains(DOCUMENT_TYPE)
                || root.equals("html")
                || (PAGE_STARTS.contains(root) && !head.contains("<?xml"));
        boolean isFragment = hasCells && (FRAGMENT_STARTS.contains(root) || PAGE_STARTS.contains(root));
        return (isPage && (!head.contains("<![cdata[") || root.equals("html"))) || isFragment
                ? Match.CERTAIN
                : Match.NO;
    }

    @Override
    protected String key() {
        return "table";
    }

    @Override
    protected String usualSheet() {
        return "1";
    }

    @Override
    protected Book open(LocalFile file, ReadOptions.Layout layout) throws IOException {
        return StoredBook.of(file, book -> new Page(book).read(file, layout.encoding()));
    }
}
