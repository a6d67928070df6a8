package io.pumphouse.files.xmltask;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Location;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.rows.RowErrors;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javax.xml.XMLConstants;
import javax.xml.transform.ErrorListener;
import javax.xml.transform.Result;
import javax.xml.transform.Source;
import javax.xml.transform.Templates;
import javax.xml.transform.Transformer;
import javax.xml.transform.TransformerException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.URIResolver;
import org.jspecify.annotations.Nullable;

/** Compiled XSLT that can call no Java, and can open only the files in its own folder. */
final class Stylesheet {
    private final Templates templates;
    private final URIResolver resolver;

    /** With no {@code folder}, it can open no file at all. */
    Stylesheet(Source source, Location location, @Nullable Path folder) {
        resolver = (href, base) -> XmlInput.source(resolve(folder, href, base));
        Problems problems = new Problems(line -> {});
        try {
            TransformerFactory factory = TransformerFactory.newDefaultInstance();
            factory.setFeature(XMLConstants.FEATURE_SECURE_PROCESSING, true);
            // These limits guard against other people's stylesheets, and refuse ordinary large ones.
            for (String limit : List.of("ExprGrp", "ExprOp", "TotalOp")) {
                factory.setAttribute("jdk.xml.xpath" + limit + "Limit", "0");
            }
            factory.setURIResolver(resolver);
            factory.setErrorListener(problems);
            templates = factory.newTemplates(source);
        } catch (TransformerException e) {
            throw new PumphouseException(
                    ErrorCode.BAD_SETTING,
                    location,
                    problems.describe(e) + "; mend it, keeping to version 1.0 of XPath and XSLT",
                    e);
        }
    }

    private static Path resolve(@Nullable Path folder, String href, @Nullable String base) throws TransformerException {
        if (folder != null && !href.contains(":")) {
            Path from = base == null || base.isEmpty() ? folder.resolve("stylesheet") : Path.of(URI.create(base));
            Path file = (href.isEmpty() ? from : from.resolveSibling(href)).normalize();
            if (file.startsWith(folder)) {
                return file;
            }
        }
        throw new TransformerException(RowErrors.quote(href) + " lies outside the stylesheet's folder");
    }

    /** {@code messages} takes what {@code xsl:message} says. */
    void apply(XmlInput.Document document, Map<String, Object> parameters, Result result, Consumer<String> messages) {
        Problems problems = new Problems(messages);
        try {
            Transformer transformer = templates.newTransformer();
            transformer.setURIResolver(resolver);
            transformer.setErrorListener(problems);
            parameters.forEach(transformer::setParameter);
            transformer.transform(document.source(), result);
        } catch (TransformerException e) {
            throw new PumphouseException(
                    ErrorCode.UNREADABLE_FILE,
                    Location.named(document.name()),
                    problems.describe(e) + "; mend the XML",
                    e);
        }
    }

    /** The JDK tells a listener the details, and then throws a summary that lacks them. */
    private static final class Problems implements ErrorListener {
        private final Consumer<String> messages;
        private @Nullable TransformerException first;
        private String lastMessage = "";

        Problems(Consumer<String> messages) {
            this.messages = messages;
        }

        @Override
        public void warning(TransformerException warning) {
            lastMessage = " (" + warning.getMessage() + ")";
            messages.accept(String.valueOf(warning.getMessage()));
        }

        @Override
        public void error(TransformerException error) {
            first = first == null ? error : first;
        }

        @Override
        public void fatalError(TransformerException error) {
            error(error);
        }

        String describe(TransformerException thrown) {

            String text = String.valueOf(requireNonNullElse(first, thrown).getMessage());
            return text.replaceAll("^([\\w.]+Exception: )+|\\.$", "") + lastMessage;
        }
    }
}
