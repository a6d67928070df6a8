package io.pumphouse.app.dropserver;

import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import org.apache.ftpserver.ssl.ClientAuth;
import org.apache.ftpserver.ssl.SslConfiguration;

/**
 * TLS whose data connections fail unless they end with close_notify. That message is all that tells a finished upload
 * from a killed one, and the JDK's sockets report a plain end of stream with or without it.
 */
final class FtpTls extends SSLSocketFactory implements SslConfiguration {
    private final SSLContext context;

    FtpTls(SSLContext context) {
        this.context = context;
    }

    /** The JDK reads the given stream before the socket's own, which it therefore never reaches. */
    @Override
    public Socket createSocket(Socket accepted, String host, int port, boolean autoClose) throws IOException {
        return context.getSocketFactory().createSocket(accepted, new Unending(accepted.getInputStream()), autoClose);
    }

    /**
     * TLS 1.3 sends session tickets after the handshake. A client that only writes leaves them unread, so its close
     * becomes a reset, which loses the end of the file.
     */
    @Override
    public String getEnabledProtocol() {
        return "TLSv1.2";
    }

    @Override
    public SSLSocketFactory getSocketFactory() {
        return this;
    }

    @Override
    public SSLContext getSSLContext() {
        return context;
    }

    @Override
    public SSLContext getSSLContext(String protocol) {
        return context;
    }

    @Override
    public ClientAuth getClientAuth() {
        return ClientAuth.NONE;
    }

    @Override
    public String[] getEnabledCipherSuites() {
        return getDefaultCipherSuites();
    }

    @Override
    public String[] getDefaultCipherSuites() {
        return context.getSocketFactory().getDefaultCipherSuites();
    }

    @Override
    public String[] getSupportedCipherSuites() {
        return context.getSocketFactory().getSupportedCipherSuites();
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        throw neverConnects();
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        throw neverConnects();
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) throws IOException {
        throw neverConnects();
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) throws IOException {
        throw neverConnects();
    }

    private static SocketException neverConnects() {
        return new SocketException("the drop server only accepts connections");
    }

    /** TLS stops reading at close_notify, so it meets the end of this stream only if there was none. */
    private static final class Unending extends FilterInputStream {
        Unending(InputStream in) {
            super(in);
        }

        @Override
        public int read() throws IOException {
            return notEnd(in.read());
        }

        @Override
        public int read(byte[] bytes, int start, int length) throws IOException {
            return notEnd(in.read(bytes, start, length));
        }

        private static int notEnd(int result) throws SocketException {
            if (result < 0) {
                throw new SocketException("the connection ended without TLS close_notify");
            }
            return result;
        }
    }
}
