package io.pumphouse.routes.ftp;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.routes.server.CertificateCheck;
import io.pumphouse.routes.server.Server;
import java.io.IOException;
import java.net.Socket;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import org.apache.commons.net.DefaultSocketFactory;
import org.apache.commons.net.ftp.FTPReply;
import org.apache.commons.net.ftp.FTPSClient;
import org.jspecify.annotations.Nullable;

/** FTP with TLS on the commands and on the data, each checked against the host's name. */
final class FtpsClient extends FTPSClient {
    private static final int IMPLICIT_TLS_PORT = 990;

    private final Server server;
    private final CertificateCheck check;
    private final SSLContext context;
    private boolean refusesTls;
    private volatile @Nullable Socket data;

    private FtpsClient(Server server, CertificateCheck check, SSLContext context) {
        super(server.port() == IMPLICIT_TLS_PORT, context);
        this.server = server;
        this.check = check;
        this.context = context;
        setEndpointCheckingEnabled(true);
    }

    static FtpsClient of(Server server) {
        CertificateCheck check = CertificateCheck.of(server);
        return new FtpsClient(server, check, check.newContext());
    }

    /** Throws the reason, if connecting failed for a reason that will not pass. */
    void explain(Exception failure) {
        if (refusesTls) {
            throw server.failure(
                    ErrorCode.LOGIN_REFUSED,
                    server.address() + " does not offer TLS; turn it on there, or use an ftp:// or sftp:// URL");
        }
        check.explain(failure);
    }

    /** Closes the data socket beneath its TLS, whose own close would wait for a write that has stalled. */
    @Override
    public void disconnect() throws IOException {
        Socket open = data;
        try (open) {
            super.disconnect();
        }
    }

    @Override
    protected void execAUTH() throws IOException {
        try {
            super.execAUTH();
        } catch (SSLException e) {
            refusesTls = FTPReply.isNegativePermanent(getReplyCode());
            throw e;
        }
    }

    /**
     * Most servers insist that a data connection resumes the TLS session of the commands. Java finds a session by host
     * and port, so the data sockets give the command port as theirs.
     */
    @Override
    public void execPROT(String level) throws IOException {
        super.execPROT(level);
        setSocketFactory(new DefaultSocketFactory() {
            @Override
            public Socket createSocket() {
                return new Socket() {
                    @Override
                    public int getPort() {
                        return server.port();
                    }
                };
            }
        });
    }

    @Override
    protected @Nullable Socket _openDataConnection_(String command, @Nullable String argument) throws IOException {
        Socket plain = super._openDataConnection_(command, argument);
        if (plain == null) {
            return null;
        }
        data = plain;
        plain.setTcpNoDelay(true);
        SSLSocket secure =
                (SSLSocket) context.getSocketFactory().createSocket(plain, server.host(), server.port(), true);
        SSLParameters parameters = secure.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        secure.setSSLParameters(parameters);
        secure.startHandshake();
        return secure;
    }
}
