package io.pumphouse.routes.ftp;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.UserInfo;
import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.Sha256;
import io.pumphouse.routes.server.Server;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** Accepts the key with the configured fingerprint or, with none, a key that the known hosts list. It learns none. */
final class HostKeyCheck implements HostKeyRepository {
    private final Server server;
    private final HostKeyRepository knownHosts;
    private @Nullable String refused;

    HostKeyCheck(Server server, HostKeyRepository knownHosts) {
        this.server = server;
        this.knownHosts = knownHosts;
    }

    /** Throws the reason, if the key is why connecting failed. */
    void explain() {
        if (refused != null) {
            throw server.failure(
                    ErrorCode.LOGIN_REFUSED,
                    server.address() + " shows the key " + refused + ", which is "
                            + (server.settings().hostKey() == null
                                    ? "not among the known hosts"
                                    : "not the one in 'hostKey'")
                            + "; if the server's owner confirms it, set 'hostKey: " + refused + "'");
        }
    }

    @Override
    public int check(String host, byte[] key) {
        String shown = "SHA256:"
                + Base64.getEncoder()
                        .withoutPadding()
                        .encodeToString(Sha256.newDigest().digest(key));
        String wanted = server.settings().hostKey();
        if (wanted == null
                ? knownHosts.check(host, key) == OK
                : wanted.strip().replace("=", "").equals(shown)) {
            return OK;
        }
        refused = shown;
        return NOT_INCLUDED;
    }

    @Override
    public void add(HostKey key, UserInfo user) {}

    @Override
    public void remove(String host, String type) {}

    @Override
    public void remove(String host, String type, byte[] key) {}

    @Override
    public String getKnownHostsRepositoryID() {
        return server.name();
    }

    @Override
    public HostKey[] getHostKey() {
        return knownHosts.getHostKey();
    }

    @Override
    public HostKey[] getHostKey(String host, String type) {
        return knownHosts.getHostKey(host, type);
    }
}
