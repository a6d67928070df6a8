package io.pumphouse.app;

import java.nio.file.Path;
import java.util.List;
import org.apache.ftpserver.FtpServer;
import org.apache.ftpserver.FtpServerFactory;
import org.apache.ftpserver.ftplet.FtpException;
import org.apache.ftpserver.listener.Listener;
import org.apache.ftpserver.listener.ListenerFactory;
import org.apache.ftpserver.usermanager.impl.BaseUser;
import org.apache.ftpserver.usermanager.impl.ConcurrentLoginPermission;
import org.apache.ftpserver.usermanager.impl.WritePermission;

/** A real FTP server with one login. */
public record LoopbackFtp(FtpServer server, int port) implements AutoCloseable {
    public static final String USER = "loader";
    public static final String PASSWORD = "a+b";

    /** Port 0 picks a free one. */
    public static LoopbackFtp start(Path home, int port) throws FtpException {
        ListenerFactory listeners = new ListenerFactory();
        listeners.setServerAddress("127.0.0.1");
        listeners.setPort(port);
        Listener listener = listeners.createListener();
        BaseUser user = new BaseUser();
        user.setName(USER);
        user.setPassword(PASSWORD);
        user.setHomeDirectory(home.toString());
        user.setAuthorities(List.of(new WritePermission(), new ConcurrentLoginPermission(0, 0)));
        FtpServerFactory factory = new FtpServerFactory();
        factory.addListener("default", listener);
        factory.getUserManager().save(user);
        FtpServer server = factory.createServer();
        server.start();
        return new LoopbackFtp(server, listener.getPort());
    }

    /** A connection's settings, as YAML. */
    public String connection() {
        return "{ url: 'ftp://127.0.0.1:%d', user: %s, password: '%s' }".formatted(port, USER, PASSWORD);
    }

    @Override
    public void close() {
        server.stop();
    }
}
