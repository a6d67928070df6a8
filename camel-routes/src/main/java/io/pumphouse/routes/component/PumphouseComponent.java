package io.pumphouse.routes.component;

import io.pumphouse.routes.BrokerAddress;
import io.pumphouse.routes.Outbox;
import java.time.Duration;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.support.DefaultComponent;
import org.jspecify.annotations.Nullable;

/** {@code pumphouse:QUEUE} starts the package that the queue triggers, from a Camel route of one's own. */
public final class PumphouseComponent extends DefaultComponent {
    private String url = "tcp://127.0.0.1:61616";
    private @Nullable String user;
    private @Nullable String password;
    private @Nullable Outbox outbox;

    /** The core URL of the workers' broker. */
    public void setUrl(String url) {
        this.url = url;
    }

    public void setUser(String user) {
        this.user = user;
    }

    public void setPassword(String password) {
        this.password = password;
    }

    @Override
    protected Endpoint createEndpoint(String uri, String queue, Map<String, Object> options) {
        boolean waits = getAndRemoveParameter(options, "wait", Boolean.class, true);
        Duration timeout = getAndRemoveParameter(options, "timeout", Duration.class, Duration.ofHours(1));
        boolean throwsOnFailure = getAndRemoveParameter(options, "throwExceptionOnFailure", Boolean.class, true);
        return new PumphouseEndpoint(
                uri,
                this,
                this::outbox,
                new PumphouseEndpoint.Options(queue, false, waits ? timeout : null, throwsOnFailure));
    }

    private synchronized Outbox outbox() {
        if (outbox == null) {
            outbox = new Outbox(new BrokerAddress(url, user, password));
        }
        return outbox;
    }

    @Override
    protected synchronized void doStop() throws Exception {
        if (outbox != null) {
            outbox.close();
            outbox = null;
        }
        super.doStop();
    }
}
