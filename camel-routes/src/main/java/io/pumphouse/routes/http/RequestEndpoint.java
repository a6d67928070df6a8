package io.pumphouse.routes.http;

import io.pumphouse.api.component.StepContext;
import io.pumphouse.routes.server.CertificateCheck;
import io.pumphouse.routes.task.Endpoints;
import java.io.IOException;
import java.net.ProxySelector;
import java.time.Duration;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.component.http.HttpComponent;
import org.apache.camel.component.http.HttpEndpoint;
import org.apache.camel.component.http.HttpProducer;
import org.apache.camel.spi.HeaderFilterStrategy;
import org.apache.hc.client5.http.classic.methods.HttpUriRequest;
import org.apache.hc.client5.http.classic.methods.HttpUriRequestBase;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.util.Timeout;
import org.jspecify.annotations.Nullable;

/** Camel's HTTP endpoint for one request. Left to itself, it would encode the URL again and hold the answer in memory. */
final class RequestEndpoint extends HttpEndpoint {
    @FunctionalInterface
    interface Reader {
        void read(ClassicHttpResponse response) throws IOException;
    }

    private final HttpUriRequestBase request;
    private final Reader reader;

    private RequestEndpoint(HttpUriRequestBase request, Reader reader) {
        super("http:task", component(), null);
        this.request = request;
        this.reader = reader;
    }

    private static HttpComponent component() {
        HttpComponent component = new HttpComponent();
        component.setCamelContext(Endpoints.camel());
        return component;
    }

    @SuppressWarnings("try")
    static void send(
            Request wanted, @Nullable CertificateCheck check, Duration timeout, StepContext context, Reader reader)
            throws Exception {
        HttpUriRequestBase request = new HttpUriRequestBase(wanted.method().name(), wanted.url());
        wanted.headers().forEach(request::setHeader);
        request.setEntity(wanted.body());
        try (CloseableHttpClient client = client(check, Timeout.of(timeout));
                StepContext.Registration stop = context.onStop(request::cancel)) {
            RequestEndpoint endpoint = new RequestEndpoint(request, reader);
            endpoint.setHttpUri(wanted.url());
            endpoint.setHttpClient(client);
            endpoint.setThrowExceptionOnFailure(false);
            Endpoints.call(endpoint, exchange -> {});
        } catch (RuntimeCamelException e) {
            throw e.getCause() instanceof Exception cause ? cause : e;
        }
    }

    private static CloseableHttpClient client(@Nullable CertificateCheck check, Timeout timeout) {
        PoolingHttpClientConnectionManagerBuilder connections = PoolingHttpClientConnectionManagerBuilder.create()
                .setDefaultConnectionConfig(ConnectionConfig.custom()
                        .setConnectTimeout(timeout)
                        .setSocketTimeout(timeout)
                        .build());
        if (check != null) {
            connections.setTlsSocketStrategy(new DefaultClientTlsStrategy(check.newContext()));
        }
        return HttpClients.custom()
                .setConnectionManager(connections.build())
                .setProxySelector(ProxySelector.getDefault())
                .setUserAgent("Pumphouse")
                .disableAutomaticRetries()
                .disableRedirectHandling()
                .disableCookieManagement()
                .disableContentCompression()
                .build();
    }

    @Override
    public Producer createProducer() {
        return new HttpProducer(this) {
            @Override
            protected HttpUriRequest createMethod(Exchange exchange) {
                return request;
            }

            @Override
            protected void populateResponse(
                    Exchange exchange,
                    HttpUriRequest sent,
                    ClassicHttpResponse response,
                    HeaderFilterStrategy filter,
                    int status)
                    throws IOException {
                try {
                    reader.read(response);
                } finally {
                    // Otherwise what is left of the answer is read, however long it is.
                    request.cancel();
                    response.setEntity(null);
                }
            }
        };
    }
}
