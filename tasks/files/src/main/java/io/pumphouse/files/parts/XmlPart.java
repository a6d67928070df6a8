package io.pumphouse.files.parts;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.files.sheet.CellText;
import java.io.IOException;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.codehaus.stax2.typed.TypedValueDecoder;

/** A cursor over one XML part. Names are matched without their namespace, which differs from writer to writer. */
public final class XmlPart {
    private static final int DEEPEST = 100;
    /** Reads no DTD, and so no entity. */
    public static final XMLInputFactory FACTORY = factory();

    private final PartStream stream;
    private final XMLStreamReader2 reader;

    private static XMLInputFactory factory() {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        return factory;
    }

    public XmlPart(PartStream stream) {
        this.stream = stream;
        try {
            reader = (XMLStreamReader2) FACTORY.createXMLStreamReader(stream);
        } catch (XMLStreamException e) {
            throw malformed();
        }
        nextChild();
    }

    private int next() {
        stream.startToken();
        try {
            int event = reader.next();
            if (event == XMLStreamConstants.END_DOCUMENT
                    || event == XMLStreamConstants.DTD
                    || reader.getDepth() > DEEPEST) {
                throw malformed();
            }
            return event;
        } catch (XMLStreamException e) {
            throw malformed();
        }
    }

    /** Moves to the next child, which the caller then reads to its end, or returns false at the parent's end. */
    public boolean nextChild() {
        int event;
        do {
            event = next();
        } while (event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT);
        return event == XMLStreamConstants.START_ELEMENT;
    }

    /** As {@link #nextChild()}, passing over children of other names. */
    public boolean nextChild(String name) {
        while (nextChild()) {
            if (name().equals(name)) {
                return true;
            }
            skip();
        }
        return false;
    }

    /** Moves to the end of the current element. */
    public void skip() {
        for (int depth = 1; depth > 0; ) {
            depth += nextChild() ? 1 : -1;
        }
    }

    public String name() {
        return reader.getLocalName();
    }

    /** Empty if it is absent. */
    public String attribute(String name) {
        for (int i = 0; i < attributeCount(); i++) {
            if (attributeName(i).equals(name)) {
                return reader.getAttributeValue(i);
            }
        }
        return "";
    }

    /** An attribute that is a whole number, not below 0. */
    public long count(String name, long ifAbsent) {
        String digits = attribute(name).strip();
        try {
            return digits.isEmpty() ? ifAbsent : Integer.toUnsignedLong(Integer.parseUnsignedInt(digits));
        } catch (NumberFormatException e) {
            throw malformed();
        }
    }

    public String attributeValue(int index) {
        return reader.getAttributeValue(index);
    }

    public int attributeCount() {
        return reader.getAttributeCount();
    }

    public String attributeName(int index) {
        return reader.getAttributeLocalName(index);
    }

    /** Shows the decoder the attribute's characters, without making a string of them. */
    public void decodeAttribute(int index, TypedValueDecoder decoder) {
        try {
            reader.getAttributeAs(index, decoder);
        } catch (XMLStreamException e) {
            throw malformed();
        }
    }

    /** Adds the current element's text, and moves to its end. */
    public void readText(CellText text) {
        for (int event = next(); event != XMLStreamConstants.END_ELEMENT; event = next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                throw malformed();
            }
            appendText(event, text);
        }
    }

    /** As {@link #nextChild()}, adding the text on the way. */
    public boolean nextChild(CellText text) {
        int event = next();
        for (; event != XMLStreamConstants.START_ELEMENT && event != XMLStreamConstants.END_ELEMENT; event = next()) {
            appendText(event, text);
        }
        return event == XMLStreamConstants.START_ELEMENT;
    }

    private void appendText(int event, CellText text) {
        if (event != XMLStreamConstants.COMMENT && event != XMLStreamConstants.PROCESSING_INSTRUCTION) {
            text.append(reader.getTextCharacters(), reader.getTextStart(), reader.getTextLength());
        }
    }

    /** As {@link #readText}, for a string that may have runs in several styles. Phonetic guides are left out. */
    public void readRichText(CellText text) {
        while (nextChild()) {
            if (name().equals("t")) {
                readText(text);
            } else if (name().equals("r")) {
                while (nextChild("t")) {
                    readText(text);
                }
            } else {
                skip();
            }
        }
    }

    /** Passes over the rest, and fails if the part was not as it had been packed. */
    public void finish() {
        try {
            stream.drain();
            reader.closeCompletely();
        } catch (IOException | XMLStreamException e) {
            throw malformed();
        }
    }

    public double progress() {
        return stream.progress();
    }

    public PumphouseException malformed() {
        return stream.malformed();
    }
}
