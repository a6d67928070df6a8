package io.pumphouse.files.xmltask;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.files.InputFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.xml.XMLConstants;
import javax.xml.validation.SchemaFactory;
import javax.xml.validation.Validator;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** Checks a document against an XSD as it streams by. */
final class XmlSchema {
    private static final int MOST_PROBLEMS = 20;

    private XmlSchema() {}

    static void validate(XmlInput.Document document, LocalFile xsd) {
        List<String> problems = new ArrayList<>();
        Validator validator = validator(xsd);
        validator.setErrorHandler(new DefaultHandler() {
            @Override
            public void error(SAXParseException problem) throws SAXParseException {
                if (problems.size() == MOST_PROBLEMS - 1) {
                    throw problem;
                }
                problems.add(describe(problem));
            }
        });
        try {
            validator.validate(document.source());
        } catch (SAXException | IOException last) {
            problems.add(describe(last));
        }
        if (!problems.isEmpty()) {
            throw new PumphouseException(
                    ErrorCode.BAD_VALUE,
                    Location.named(document.name()),
                    String.join("; ", problems) + "; mend the XML so that it follows " + xsd.name());
        }
    }

    static String describe(Exception problem) {
        String text = String.valueOf(problem.getMessage()).replaceAll("^cvc-[\\w.-]+: |\\.$", "");
        return problem instanceof SAXParseException placed ? "line " + placed.getLineNumber() + ": " + text : text;
    }

    private static Validator validator(LocalFile xsd) {
        InputFiles.size(xsd);
        try {
            SchemaFactory factory = SchemaFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            // For the schema's own includes. Those that a document names are never opened.
            factory.setProperty(XMLConstants.ACCESS_EXTERNAL_SCHEMA, "file");
            return factory.newSchema(XmlInput.source(xsd.path())).newValidator();
        } catch (SAXException e) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING, Location.named(xsd.name()), describe(e) + "; mend the schema", e);
        }
    }
}
