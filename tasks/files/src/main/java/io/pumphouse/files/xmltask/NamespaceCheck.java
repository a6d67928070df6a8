package io.pumphouse.files.xmltask;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.RowErrors;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.xml.sax.Attributes;
import org.xml.sax.SAXException;
import org.xml.sax.XMLReader;
import org.xml.sax.helpers.XMLFilterImpl;

/** A name with no prefix finds nothing in a default namespace, in silence, though the document spells it the same. */
final class NamespaceCheck extends XMLFilterImpl {
    /** Group 1 is an element's name with no prefix. The other branches pass over all else that is made of letters. */
    private static final Pattern TOKEN = Pattern.compile(
            "\"[^\"]*\"|'[^']*'|(?:[@$]|attribute::)[\\w.:-]+|[\\w.-]++(?:::|:[\\w.*-]+|\\s*\\()|(?:and|or|div|mod)\\s|([\\w.-]+)",
            Pattern.UNICODE_CHARACTER_CLASS);

    private final Set<String> unmatched;
    private final Map<String, String> namespaceByName = new TreeMap<>();

    NamespaceCheck(XMLReader reader, Set<String> bareNames) {
        super(reader);
        unmatched = new HashSet<>(bareNames);
    }

    static Set<String> bareNames(String xpath) {
        return TOKEN.matcher(xpath)
                .results()
                .filter(token -> token.group(1) != null)
                .map(token -> token.group(1))
                .collect(Collectors.toSet());
    }

    @Override
    public void startElement(String uri, String localName, String name, Attributes attributes) throws SAXException {
        if (uri.isEmpty()) {
            unmatched.remove(name);
        } else if (unmatched.contains(name)) {
            namespaceByName.putIfAbsent(name, uri);
        }
        super.startElement(uri, localName, name, attributes);
    }

    /** Called once the document has been read. */
    void check(String document) {
        namespaceByName.forEach((name, uri) -> {
            if (unmatched.contains(name)) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING,
                        Location.named(document),
                        "'" + name + "' is in a namespace, so XPath finds it only with a prefix; add namespaces: { n: "
                                + RowErrors.quote(uri) + " } and write n:" + name);
            }
        });
    }
}
