package io.pumphouse.routes.mail;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** Makes the socket of one mail, and keeps it so that a stop can close it. The mail library connects it. */
final class MailSockets extends SocketFactory {
    private final @Nullable SSLContext tls;
    private @Nullable Socket socket;
    private boolean aborted;

    /** With {@code tls}, the socket speaks it from the start. */
    MailSockets(@Nullable SSLContext tls) {
        this.tls = tls;
    }

    @Override
    public synchronized Socket createSocket() throws IOException {
        if (aborted) {
            throw new IOException("stopped");
        }
        socket = tls == null ? new Socket() : tls.getSocketFactory().createSocket();
        if (socket instanceof SSLSocket secure) {
            SSLParameters parameters = secure.getSSLParameters();
            parameters.setEndpointIdentificationAlgorithm("HTTPS");
            secure.setSSLParameters(parameters);
        }
        return socket;
    }

    synchronized void abort() {
        aborted = true;
        try (Socket open = socket) {
            if (open != null) {
                // Otherwise closing TLS waits for a write that has stalled.
                open.setSoLinger(true, 0);
            }
        } catch (IOException e) {
            // It is closed already.
        }
    }

    @Override
    public Socket createSocket(String host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) {
        throw new UnsupportedOperationException();
    }
}
