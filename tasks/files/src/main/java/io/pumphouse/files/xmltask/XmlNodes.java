package io.pumphouse.files.xmltask;

import io.pumphouse.api.component.Enumerator;
import io.pumphouse.api.component.Scope;
import io.pumphouse.api.component.StepContext;
import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.rows.DataType;
import io.pumphouse.api.rows.Rowset;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Flatten;
import io.pumphouse.api.settings.Formula;
import io.pumphouse.api.settings.Holds;
import io.pumphouse.api.settings.Name;
import java.util.Map;

/** The nodes that an XPath finds, for a loop. */
public final class XmlNodes implements Enumerator<XmlNodes.Settings> {
    @Doc("The nodes that an XPath finds, in the document's order.")
    @Example("""
            steps:
              - name: each
                foreach:
                  xml:
                    connection: inbox
                    file: orders.xml
                    xpath: /orders/order
                    fields: { id: id, region: region }
                  as: order
                  steps:
                    - name: note
                      sql: { connection: warehouse, run: "insert into orders (id, region) values (:order.id, :order.region)" }
            """)
    public record Settings(
            @Doc("The document.") @Flatten XmlInput input,

            @Doc("XPath 1.0 for the nodes. It reads variables as '$name'.") @Holds(Holds.Kind.TEXT)
            Formula xpath,

            @Doc("An item's fields, each as XPath from its node; one that finds nothing is null. Left out, an item is"
                    + " the node's text.")
            @Holds(Holds.Kind.TEXT)
            Map<Name, Formula> fields,

            @Doc("The namespaces of the prefixes in the XPath.")
            Map<String, String> namespaces) {}

    @Override
    public String name() {
        return "xml";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Enumerator.Plan prepare(Settings settings, Scope scope) {
        FileStore store = settings.input().store(scope);
        XPathQuery query = new XPathQuery(settings.xpath(), settings.fields(), settings.namespaces(), scope);
        return new Enumerator.Plan() {
            @Override
            public Map<String, DataType> fields() {
                return query.schema().typesByName();
            }

            @Override
            public Rowset list(StepContext context) {
                return query.run(settings.input().open(context.variables(), store, true), context.variables());
            }
        };
    }
}
