package io.pumphouse.app.dropserver;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.config.DropServerSettings;
import javax.net.ssl.SSLContext;
import org.apache.ftpserver.ConnectionConfigFactory;
import org.apache.ftpserver.DataConnectionConfiguration;
import org.apache.ftpserver.DataConnectionConfigurationFactory;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerConfigurationException;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;

/** FTP with explicit TLS, in passive mode. */
final class FtpService {
    private static final int MOST_LOGINS = 100;

    private final FtpServer server;
    private final Listener listener;

    FtpService(DropServerSettings settings, int port, SSLContext tls, Accounts accounts) {
        ListenerFactory listening = new ListenerFactory();
        listening.setServerAddress(settings.host());
        listening.setPort(port);
        listening.setSslConfiguration(new FtpTls(tls));
        listening.setDataConnectionConfiguration(dataConnections(settings));
        listener = listening.createListener();

        ConnectionConfigFactory logins = new ConnectionConfigFactory();
        logins.setAnonymousLoginEnabled(false);
        logins.setLoginFailureDelay(Accounts.FAILED_LOGIN_DELAY_MILLIS);
        logins.setMaxLogins(MOST_LOGINS);

        FtpServerFactory factory = new FtpServerFactory();
        factory.addListener("default", listener);
        factory.setConnectionConfig(logins.createConnectionConfig());
        factory.setUserManager(new FtpUsers(accounts));
        factory.setFileSystem(user -> new FtpView(accounts.openHome(user.getName())));
        factory.setCommandFactory(new FtpCommands());
        server = factory.createServer();
        try {
            server.start();
        } catch (FtpException | FtpServerConfigurationException | IllegalArgumentException e) {
            server.stop();
            throw DropServer.cannotListen("ftpPort", settings.host(), port, e);
        }
    }

    int port() {
        return listener.getPort();
    }

    void stop() {
        server.stop();
    }

    private static DataConnectionConfiguration dataConnections(DropServerSettings settings) {
        DataConnectionConfigurationFactory data = new DataConnectionConfigurationFactory();
        // Active mode would have the server connect to wherever a client says.
        data.setActiveEnabled(false);
        data.setPassiveIpCheck(true);
        data.setPassiveExternalAddress(settings.externalAddress());
        if (settings.passivePorts() != null) {
            try {
                data.setPassivePorts(settings.passivePorts());
            } catch (IllegalArgumentException e) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING,
                        null,
                        "'passivePorts' is '" + settings.passivePorts()
                                + "'; give a range of ports, such as 30000-30009",
                        e);
            }
        }
        return data.createDataConnectionConfiguration();
    }
}
