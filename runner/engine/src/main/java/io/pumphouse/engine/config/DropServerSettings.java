package io.pumphouse.engine.config;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.api.settings.Default;
import io.pumphouse.api.settings.Doc;
import io.pumphouse.api.settings.Name;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The embedded server that departments upload files to. A protocol is served only if its port is given. */
public record DropServerSettings(
        @Doc("The name under which packages see the server's folder.") @Default("drops")
        Name connection,

        @Doc("The folder that holds the users' folders. Left out, 'drops' under 'data'.") @Nullable
        String folder,

        @Doc("The address to listen on.") @Default("127.0.0.1")
        String host,

        @Doc("The port for FTP with TLS; 0 picks a free one. Left out, there is no FTP.") @Nullable
        Integer ftpPort,

        @Doc("The port for SFTP; 0 picks a free one. Left out, there is no SFTP.") @Nullable
        Integer sftpPort,

        @Doc("The ports for FTP's data connections, such as 30000-30009. Left out, any free ones.") @Nullable
        String passivePorts,

        @Doc("The name or IPv4 address by which clients reach the server, if it is not 'host'.") @Nullable
        String externalAddress,

        @Doc("FTP's certificate. Left out, a self-signed one is generated and kept.") @Nullable
        Certificate certificate,

        @Doc("The logins, by name.") Map<String, User> users) {

    private static final Pattern USER_NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.@-]*");

    public DropServerSettings {
        if (ftpPort == null && sftpPort == null) {
            throw missing("the drop server has no port; add 'sftpPort: 2222', 'ftpPort: 2121' or both");
        }
        Stream.of(ftpPort, sftpPort).filter(Objects::nonNull).forEach(Settings::checkPort);
        if (users.isEmpty()) {
            throw missing("the drop server has no logins; add one under 'users'");
        }
        for (String name : users.keySet()) {
            if (!USER_NAME.matcher(name).matches() || name.equals("anonymous")) {
                throw new PumphouseException(
                        ErrorCode.BAD_SETTING,
                        null,
                        "'" + name
                                + "' cannot be a login; use a name of letters, digits and _ . @ - other than 'anonymous'");
            }
        }
    }

    public record Certificate(
            @Doc("A PKCS12 file, or a PEM file with the certificate first and then its issuers.")
            String file,

            @Doc("For a PEM certificate, the PEM file of its private key.") @Nullable
            String key,

            @Doc("The PKCS12 file's password.") @Nullable String password) {
        @Override
        public String toString() {
            return file;
        }
    }

    public record User(
            @Doc("The password, for FTP and SFTP.") @Nullable
            String password,

            @Doc("An SSH public key for SFTP, as the one line of its .pub file.") @Nullable
            String publicKey,

            @Doc("The user's folder, under the server's. Left out, the user's name.") @Nullable
            String folder) {
        public User {
            if (password == null ? publicKey == null : password.isEmpty()) {
                throw missing(
                        "a login needs a password or a key; give a 'password' that is not empty, or a 'publicKey'");
            }
        }

        @Override
        public String toString() {
            return "User";
        }
    }

    private static PumphouseException missing(String problem) {
        return new PumphouseException(ErrorCode.MISSING_SETTING, null, problem);
    }
}
