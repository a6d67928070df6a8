package io.pumphouse.engine.log;

import io.pumphouse.api.log.LogEntry;
import io.pumphouse.api.log.LogProvider;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Example;
import io.pumphouse.api.settings.Shorthand;
import java.io.StringWriter;
import java.util.Map;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A log that is a whole XML document after every write. */
public final class XmlLog implements LogProvider<XmlLog.Settings> {
    @Doc("Adds an 'entry' element to an XML file for each event.")
    @Example("""
            logs:
              - xml: logs/runs.xml
            """)
    public record Settings(@Doc(LogFile.FILE_DOC) @Shorthand String file) {}

    @Override
    public String name() {
        return "xml";
    }

    @Override
    public Class<Settings> settingsType() {
        return Settings.class;
    }

    @Override
    public Log prepare(Settings settings, Surroundings surroundings) {
        return new LogFile(surroundings.base().resolve(settings.file()), "<log>\n", XmlLog::element, "</log>\n");
    }

    private static String element(LogEntry entry) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartElement("entry");
            xml.writeAttribute("time", entry.time().toString());
            xml.writeAttribute("level", entry.level().name());
            xml.writeAttribute("event", entry.event());
            for (Map.Entry<String, Object> detail : entry.details().entrySet()) {
                xml.writeAttribute(detail.getKey(), detail.getValue().toString());
            }
            // XML has no way to spell these characters.
            xml.writeCharacters(entry.message().replaceAll("[\\p{Cntrl}\\p{Cs}\\x{FFFE}\\x{FFFF}&&[^\t\n]]", "\uFFFD"));
            xml.writeEndElement();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException("a string takes any text", e);
        }
        return text.toString();
    }
}
