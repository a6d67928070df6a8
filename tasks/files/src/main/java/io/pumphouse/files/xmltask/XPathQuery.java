package io.pumphouse.files.xmltask;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Names;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.Variables;
import io.pumphouse.api.rows.Column;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.rows.Schema;
import io.pumphouse.api.rows.Value;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.sax.SAXResult;
import javax.xml.transform.sax.SAXSource;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.xml.sax.Attributes;
import org.xml.sax.helpers.DefaultHandler;

/**
 * XPath that picks nodes, and more XPath for the fields of each. It runs as XSLT, because the JDK's own XPath walks the
 * document again for each node that it starts from.
 */
final class XPathQuery {
    private static final String XSLT = "http://www.w3.org/1999/XSL/Transform";
    private static final String NULL = "null";
    private static final String FIELD = "field";
    private static final Pattern TEXT_OR_VARIABLE = Pattern.compile("\"[^\"]*\"|'[^']*'|\\$([\\w.]+)");
    private static final Pattern GIVES_A_VALUE = Pattern.compile(
            "\\s*(count|sum|number|round|floor|ceiling|string|string-length|concat|substring[a-z-]*|translate"
                    + "|normalize-space|name|local-name|namespace-uri|boolean|not|contains|starts-with|position)\\s*\\(.*",
            Pattern.DOTALL);

    private final Schema schema;
    private final Set<String> variables = new TreeSet<>();
    private final Set<String> bareNames = new TreeSet<>();
    private final Stylesheet stylesheet;

    /** If {@code path} works out a value, as {@code count(...)} does, and there are no fields, that is the one row. */
    XPathQuery(Formula path, Map<Name, Formula> fields, Map<String, String> namespaces, Scope scope) {
        List<Column> columns = new ArrayList<>();
        fields.keySet().forEach(name -> columns.add(new Column(name.text(), DataType.STRING)));
        schema = fields.isEmpty() ? Schema.of(new Column("value", DataType.STRING)) : new Schema(columns);
        noteVariables(path, scope);
        fields.values().forEach(field -> noteVariables(field, scope));
        bareNames.addAll(NamespaceCheck.bareNames(path.text()));
        fields.values().forEach(field -> bareNames.addAll(NamespaceCheck.bareNames(field.text())));

        Element root = newStylesheet();
        namespaces.forEach(
                (prefix, uri) -> root.setAttributeNS(XMLConstants.XMLNS_ATTRIBUTE_NS_URI, "xmlns:" + prefix, uri));
        variables.forEach(name -> instruction(root, "param", "name", name));
        Element template = instruction(root, "template", "match", "/");
        if (fields.isEmpty() && GIVES_A_VALUE.matcher(path.text()).matches()) {
            addField(template, path.text());
        } else {
            Element loop = instruction(template, "for-each", "select", path.text());
            fields.values().forEach(field -> addField(loop, field.text()));
            if (fields.isEmpty()) {
                addField(loop, ".");
            }
        }
        stylesheet = new Stylesheet(new DOMSource(root.getOwnerDocument()), path.location(), null);
    }

    Schema schema() {
        return schema;
    }

    Rowset run(XmlInput.Document document, Variables values) {
        Map<String, Object> parameters = new HashMap<>();
        for (String name : variables) {
            parameters.put(name, requireNonNullElse(values.get(name).text(), ""));
        }
        Rows rows = new Rows();
        NamespaceCheck names = new NamespaceCheck(document.source().getXMLReader(), bareNames);
        SAXSource watched = new SAXSource(names, document.source().getInputSource());
        stylesheet.apply(
                new XmlInput.Document(document.name(), watched), parameters, new SAXResult(rows), message -> {});
        names.check(document.name());
        return new Rowset(schema, rows.rows);
    }

    private void noteVariables(Formula xpath, Scope scope) {
        TEXT_OR_VARIABLE
                .matcher(xpath.text())
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .forEach(name -> {
                    if (!scope.variables().containsKey(name)) {
                        throw new PumphouseException(
                                ErrorCode.UNKNOWN_VARIABLE,
                                xpath.location(),
                                "no variable '" + name + "'; "
                                        + Names.suggest(name, scope.variables().keySet()));
                    }
                    variables.add(name);
                });
        if (xpath.text().contains("${")) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    xpath.location(),
                    "XPath takes values only as variables; write $name in place of ${name}");
        }
    }

    private static void addField(Element parent, String xpath) {
        Element field = (Element) parent.appendChild(parent.getOwnerDocument().createElementNS(null, FIELD));
        // Only a path that finds nothing is both false and empty. It gives null, where an empty element gives "".
        if (!GIVES_A_VALUE.matcher(xpath).matches()) {
            Element absent = instruction(field, "if", "test", "not(" + xpath + ") and string(" + xpath + ") = ''");
            instruction(absent, "attribute", "name", NULL);
        }
        instruction(field, "value-of", "select", xpath);
    }

    private static Element newStylesheet() {
        try {
            Document document = DocumentBuilderFactory.newDefaultNSInstance()
                    .newDocumentBuilder()
                    .newDocument();
            Element root = (Element) document.appendChild(document.createElementNS(XSLT, "xsl:stylesheet"));
            root.setAttributeNS(null, "version", "1.0");
            return root;
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Element instruction(Element parent, String name, String attribute, String value) {
        Element element = parent.getOwnerDocument().createElementNS(XSLT, "xsl:" + name);
        element.setAttributeNS(null, attribute, value);
        parent.appendChild(element);
        return element;
    }

    /** Gathers the fields that the stylesheet writes, one row after another. */
    private final class Rows extends DefaultHandler {
        private final List<List<Value>> rows = new ArrayList<>();
        private final List<Value> row = new ArrayList<>();
        private final StringBuilder text = new StringBuilder();
        private boolean isNull;

        @Override
        public void startElement(String uri, String localName, String name, Attributes attributes) {
            isNull = attributes.getIndex(NULL) >= 0;
            text.setLength(0);
        }

        @Override
        public void characters(char[] characters, int start, int length) {
            text.append(characters, start, length);
        }

        @Override
        public void endElement(String uri, String localName, String name) {
            row.add(Value.of(isNull ? null : text.toString()));
            if (row.size() == schema.size()) {
                rows.add(List.copyOf(row));
                row.clear();
            }
        }
    }
}
