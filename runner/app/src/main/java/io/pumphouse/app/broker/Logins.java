package io.pumphouse.app.broker;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.routes.BrokerAddress;
import java.security.MessageDigest;
import java.util.Set;
import java.util.UUID;
import org.apache.activemq.artemis.core.security.CheckType;
import org.apache.activemq.artemis.core.security.Role;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;
import org.apache.activemq.artemis.spi.core.security.ActiveMQSecurityManager3;
import org.jspecify.annotations.Nullable;

/** The broker's two logins: the configured one for senders, and a random one with which this process manages it. */
final class Logins implements ActiveMQSecurityManager3 {
    private final String senderUser;
    private final String senderPassword;
    private final String ownUser = "pumphouse-" + UUID.randomUUID();
    private final String ownPassword = UUID.randomUUID().toString();

    Logins(String senderUser, String senderPassword) {
        this.senderUser = senderUser;
        this.senderPassword = senderPassword;
    }

    BrokerAddress ownAccessTo(String url) {
        return new BrokerAddress(url, ownUser, ownPassword);
    }

    @Override
    public boolean validateUser(@Nullable String user, @Nullable String password) {
        return (senderUser.equals(user) && matches(senderPassword, password))
                || (ownUser.equals(user) && matches(ownPassword, password));
    }

    @Override
    public boolean validateUserAndRole(
            @Nullable String user, @Nullable String password, @Nullable Set<Role> roles, CheckType right) {
        boolean administrative = right == CheckType.MANAGE || right == CheckType.DELETE_DURABLE_QUEUE;
        return validateUser(user, password) && (!administrative || ownUser.equals(user));
    }

    /** These two give the name that the broker writes into each message, or null for a refusal. */
    @Override
    public @Nullable String validateUser(
            @Nullable String user, @Nullable String password, RemotingConnection connection) {
        return validateUser(user, password) ? shown(user) : null;
    }

    @Override
    public @Nullable String validateUserAndRole(
            @Nullable String user,
            @Nullable String password,
            @Nullable Set<Role> roles,
            CheckType right,
            String address,
            RemotingConnection connection) {
        return validateUserAndRole(user, password, roles, right) ? shown(user) : null;
    }

    private @Nullable String shown(@Nullable String user) {
        return ownUser.equals(user) ? BrokerAddress.OWN_USER : user;
    }

    private static boolean matches(String expected, @Nullable String given) {
        return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
    }
}
