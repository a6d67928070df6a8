package io.pumphouse.app.testing;

import io.pumphouse.app.output.Printable;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results as the XML that CI servers read: a suite for each package. */
public final class JUnitReport {
    private static final int MILLIS_SCALE = 3;

    private JUnitReport() {}

    public static void write(List<TestResult> results, Path file) throws IOException {
        Files.createDirectories(file.toAbsolutePath().resolveSibling(""));
        try (Writer out = Files.newBufferedWriter(file)) {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(out);
            xml.writeStartDocument("UTF-8", "1.0");
            start(xml, "testsuites", "pumphouse", results);
            for (Map.Entry<String, List<TestResult>> suite : results.stream()
                    .collect(Collectors.groupingBy(TestResult::packageName, LinkedHashMap::new, Collectors.toList()))
                    .entrySet()) {
                start(xml, "testsuite", suite.getKey(), suite.getValue());
                for (TestResult result : suite.getValue()) {
                    write(xml, result);
                }
                xml.writeEndElement();
            }
            xml.writeEndDocument();
            xml.flush();
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private static void start(XMLStreamWriter xml, String element, String name, List<TestResult> results)
            throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
        xml.writeAttribute("name", legal(name));
        xml.writeAttribute("tests", Integer.toString(results.size()));
        xml.writeAttribute("failures", count(results, TestResult.Outcome.FAILED));
        xml.writeAttribute("errors", count(results, TestResult.Outcome.ERROR));
        xml.writeAttribute(
                "time", seconds(results.stream().map(TestResult::time).reduce(Duration.ZERO, Duration::plus)));
    }

    private static void write(XMLStreamWriter xml, TestResult result) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement("testcase");
        xml.writeAttribute("classname", legal(result.packageName()));
        xml.writeAttribute("name", legal(result.name()));
        xml.writeAttribute("time", seconds(result.time()));
        if (result.outcome() != TestResult.Outcome.PASSED) {
            xml.writeStartElement(result.outcome() == TestResult.Outcome.FAILED ? "failure" : "error");
            xml.writeAttribute("message", legal(result.lines().get(0)));
            xml.writeCharacters(result.lines().stream().map(JUnitReport::legal).collect(Collectors.joining("\n")));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String count(List<TestResult> results, TestResult.Outcome outcome) {
        return Long.toString(
                results.stream().filter(result -> result.outcome() == outcome).count());
    }

    private static String seconds(Duration time) {
        return BigDecimal.valueOf(time.toMillis(), MILLIS_SCALE).toPlainString();
    }

    /** XML cannot hold control characters. */
    private static String legal(String text) {
        return Printable.line(text);
    }
}
