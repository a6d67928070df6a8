package io.pumphouse.routes.component;

import io.pumphouse.api.connection.FileStore;
import io.pumphouse.api.connection.LocalFile;
import io.pumphouse.routes.Outbox;
import io.pumphouse.routes.OutgoingMessage;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.activemq.artemis.json.JsonObject;
import org.apache.activemq.artemis.utils.JsonLoader;
import org.apache.camel.CamelExchangeException;
import org.apache.camel.Exchange;
import org.apache.camel.ExchangeTimedOutException;
import org.apache.camel.Message;
import org.apache.camel.WrappedFile;
import org.apache.camel.support.DefaultProducer;
import org.jspecify.annotations.Nullable;

/** Posts an exchange's body, and answers with the run's summary. No header leaves but those that are named here. */
final class PumphouseProducer extends DefaultProducer {
    private static final String LOAD_KEY = "PumphouseLoadKey";
    private static final String FILE_NAME = "PumphouseFileName";
    private static final String PARAMETERS = "PumphouseParameters";
    private static final String RUN = "PumphouseRun";
    private static final String STATUS = "PumphouseStatus";

    private final Outbox outbox;
    private final PumphouseEndpoint.Options options;

    PumphouseProducer(PumphouseEndpoint endpoint, Outbox outbox, PumphouseEndpoint.Options options) {
        super(endpoint);
        this.outbox = outbox;
        this.options = options;
    }

    @Override
    public void process(Exchange exchange) throws IOException, CamelExchangeException {
        Message in = exchange.getIn();
        Object body = in.getBody();
        String key = in.getHeader(LOAD_KEY, String.class);
        Map<String, @Nullable String> parameters = new LinkedHashMap<>();
        addParameters(in.getHeader(PARAMETERS), parameters);
        Object content = body instanceof WrappedFile<?> wrapped ? wrapped.getFile() : body;
        String name = in.getHeader(FILE_NAME, String.class);
        if (name == null && body instanceof WrappedFile) {
            name = in.getHeader(Exchange.FILE_NAME, String.class);
        }
        if (body instanceof OutgoingMessage ready) {
            post(exchange, ready);
        } else if (content instanceof File || content instanceof Path) {
            Path path = content instanceof File file ? file.toPath() : (Path) content;
            post(exchange, file(path, name != null ? name : path.toString(), parameters, key));
        } else if (name != null) {
            Path copy = Files.createTempFile("pumphouse-message", null);
            try (InputStream bytes = in.getMandatoryBody(InputStream.class)) {
                try (OutputStream out = Files.newOutputStream(copy)) {
                    bytes.transferTo(out);
                }
                post(exchange, file(copy, name, parameters, key));
            } finally {
                Files.delete(copy);
            }
        } else if (body == null || body instanceof Map) {
            addParameters(body, parameters);
            post(exchange, new OutgoingMessage(parameters, null, null, key, Map.of()));
        } else {
            post(exchange, new OutgoingMessage(parameters, null, in.getMandatoryBody(String.class), key, Map.of()));
        }
    }

    private static OutgoingMessage file(
            Path path, String name, Map<String, @Nullable String> parameters, @Nullable String key) {
        return new OutgoingMessage(parameters, new LocalFile(path, FileStore.bareName(name)), null, key, Map.of());
    }

    private static void addParameters(@Nullable Object given, Map<String, @Nullable String> parameters) {
        if (given instanceof Map<?, ?> map) {
            map.forEach((name, value) -> parameters.put(
                    String.valueOf(name),
                    value == null
                            ? null
                            : value instanceof BigDecimal number ? number.toPlainString() : value.toString()));
        }
    }

    private void post(Exchange exchange, OutgoingMessage message) throws CamelExchangeException {
        Duration patience = options.patience();
        if (patience == null) {
            if (options.create()) {
                outbox.declare(options.queue());
            }
            outbox.send(options.queue(), message);
            return;
        }
        String summary = outbox.sendAndWait(options.queue(), message, patience)
                .orElseThrow(() -> new ExchangeTimedOutException(
                        exchange,
                        patience.toMillis(),
                        "the package still runs or waits; send the same load key again to get its summary"));
        JsonObject run = JsonLoader.readObject(new StringReader(summary));
        String status = run.getString("status", "failed");
        exchange.getMessage().setBody(summary);
        exchange.getMessage().setHeader(RUN, run.getString("run", null));
        exchange.getMessage().setHeader(STATUS, status);
        if (options.throwsOnFailure() && !status.equals("succeeded") && !status.equals("duplicate")) {
            throw new CamelExchangeException("the package did not succeed: " + summary, exchange);
        }
    }
}
