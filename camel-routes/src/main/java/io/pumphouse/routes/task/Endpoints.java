package io.pumphouse.routes.task;

import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.support.service.ServiceHelper;

/**
 * Calls Camel endpoints for tasks. Camel starts when this class is first used. Tasks build their endpoints with setters,
 * since a URI would change their values.
 */
public final class Endpoints {
    private static final CamelContext CAMEL = start();

    private Endpoints() {}

    private static CamelContext start() {
        DefaultCamelContext camel = new DefaultCamelContext(false);
        camel.disableJMX();
        camel.setStreamCaching(false);
        // A stop that came now would leave the class unusable for every later task.
        boolean interrupted = Thread.interrupted();
        camel.start();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return camel;
    }

    public static CamelContext camel() {
        return CAMEL;
    }

    /** Sends a new exchange, as the headers of an old one would leak into mails and requests. Runs on this thread. */
    public static Exchange call(Endpoint endpoint, Processor fill) throws Exception {
        if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedException();
        }
        endpoint.setCamelContext(CAMEL);
        Exchange exchange = endpoint.createExchange();
        fill.process(exchange);
        Producer producer = endpoint.createProducer();
        try {
            ServiceHelper.startService(endpoint, producer);
            producer.process(exchange);
        } finally {
            ServiceHelper.stopService(producer, endpoint);
        }
        if (exchange.getException() != null) {
            throw exchange.getException();
        }
        return exchange;
    }
}
