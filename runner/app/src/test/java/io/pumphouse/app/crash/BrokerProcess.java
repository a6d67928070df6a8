package io.pumphouse.app.crash;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.WorkerProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.core.config.Configuration;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.core.server.ActiveMQServer;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.impl.ActiveMQServerImpl;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager;

/** An external Artemis in a process of its own, with a journal, a login, and a second port for TLS. */
public final class BrokerProcess {
    static final String USER = "worker";
    static final String PASSWORD = "broker-secret";
    static final String STORE_PASSWORD = "store-secret";

    private static final String KEY_STORE = "broker.p12";
    private static final String PORTS = "ports";

    private final Path folder;
    private final List<String> jvmOptions;
    private Process process;
    private String[] ports = {"0", "0"};

    BrokerProcess(Path folder, List<String> jvmOptions) {
        this.folder = folder;
        this.jvmOptions = jvmOptions;
        String options = "-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 -keystore " + KEY_STORE;
        ProcessBuilder keytool = new ProcessBuilder(Programs.ofJdk("keytool"), "-storepass", STORE_PASSWORD);
        keytool.command().addAll(List.of(options.split(" ")));
        Programs.run(keytool.directory(folder.toFile()));
    }

    /** Starts it, on the same ports as before. */
    void start() throws IOException {
        Path announced = folder.resolve(PORTS);
        Path log = folder.resolve("broker.log");
        Files.deleteIfExists(announced);
        ProcessBuilder java = new ProcessBuilder(Programs.ofJdk("java"), "-XX:TieredStopAtLevel=1");
        java.command().addAll(jvmOptions);
        java.command()
                .addAll(List.of("-cp", WorkerProcess.classPath(), getClass().getName(), ports[0], ports[1]));
        process = java.directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        Patience.waitFor("the broker")
                .until(() -> !process.isAlive()
                        || (Files.exists(announced)
                                && Files.readString(announced).endsWith("\n")));
        assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
        ports = Files.readString(announced).strip().split(" ");
    }

    void kill() {
        process.destroyForcibly().onExit().join();
    }

    int port() {
        return Integer.parseInt(ports[0]);
    }

    int tlsPort() {
        return Integer.parseInt(ports[1]);
    }

    Path trustStore() {
        return folder.resolve(KEY_STORE);
    }

    public static void main(String[] ports) throws Exception {
        Configuration settings = new ConfigurationImpl()
                .setJournalType(JournalType.NIO)
                .setJournalFileSize(2 << 20)
                // A killed process loses nothing that it has written, and the machine stays up.
                .setJournalDatasync(false)
                .setJournalBufferTimeout_NIO(100_000)
                .setMaxDiskUsage(-1)
                .setJMXManagementEnabled(false)
                .setConnectionTtlCheckInterval(250)
                .addAddressSetting("#", new AddressSettings().setMaxDeliveryAttempts(-1))
                .addAcceptorConfiguration("plain", "tcp://127.0.0.1:" + ports[0])
                .addAcceptorConfiguration(
                        "tls",
                        "tcp://127.0.0.1:" + ports[1] + "?sslEnabled=true&keyStorePath=" + KEY_STORE
                                + "&keyStorePassword=" + STORE_PASSWORD);
        ActiveMQServer server = new ActiveMQServerImpl(settings, new OneLogin());
        server.start();
        Files.writeString(Path.of(PORTS), port(server, "plain") + " " + port(server, "tls") + "\n");
        // The pipe closes when the tests' JVM ends, however it ends.
        System.in.readAllBytes();
        Runtime.getRuntime().halt(0);
    }

    private static int port(ActiveMQServer server, String acceptor) {
        return server.getRemotingService().getAcceptor(acceptor).getActualPort();
    }

    private static final class OneLogin implements ActiveMQSecurityManager {
        @Override
        public boolean validateUser(String user, String password) {
            return USER.equals(user) && PASSWORD.equals(password);
        }

        @Override
        public boolean validateUserAndRole(String user, String password, Set<Role> roles, CheckType check) {
            return validateUser(user, password);
        }
    }
}
