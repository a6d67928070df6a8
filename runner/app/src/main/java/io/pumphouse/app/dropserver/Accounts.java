package io.pumphouse.app.dropserver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.engine.config.DropServerSettings;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.PublicKey;
import java.util.HashMap;
import java.util.Map;
import org.apache.sshd.common.config.keys.AuthorizedKeyEntry;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.jspecify.annotations.Nullable;

/** Who may log in, and to which folder. */
final class Accounts {
    static final int FAILED_LOGIN_DELAY_MILLIS = 1000;

    private record Account(
            DropServerSettings.User settings, @Nullable PublicKey key, Path folder) {}

    private final Map<String, Account> byName = new HashMap<>();
    private final DropFolder drops;

    Accounts(Map<String, DropServerSettings.User> users, DropFolder drops) throws IOException {
        this.drops = drops;
        for (Map.Entry<String, DropServerSettings.User> entry : users.entrySet()) {
            String name = entry.getKey();
            DropServerSettings.User user = entry.getValue();
            PublicKey key = user.publicKey() == null ? null : parseKey(name, user.publicKey());
            byName.put(name, new Account(user, key, drops.createUserFolder(requireNonNullElse(user.folder(), name))));
        }
    }

    boolean acceptsPassword(String name, String given) {
        Account account = byName.get(name);
        String expected = account == null ? null : account.settings().password();
        // Its time depends on the length of the first argument alone.
        boolean same = MessageDigest.isEqual(
                given.getBytes(UTF_8), requireNonNullElse(expected, "?").getBytes(UTF_8));
        return same && expected != null;
    }

    boolean acceptsKey(String name, PublicKey given) {
        Account account = byName.get(name);
        return account != null && account.key() != null && KeyUtils.compareKeys(account.key(), given);
    }

    Home openHome(String name) {
        return new Home(name, requireNonNull(byName.get(name)).folder(), drops);
    }

    private static PublicKey parseKey(String name, String text) {
        try {
            AuthorizedKeyEntry entry = AuthorizedKeyEntry.parseAuthorizedKeyEntry(text.strip());
            // Options such as from="..." would be ignored, so they are refused.
            if (entry == null
                    || !entry.getLoginOptions().isEmpty()
                    || text.strip().contains("\n")) {
                throw badKey(name);
            }
            return entry.resolvePublicKey(null, PublicKeyEntryResolver.FAILING);
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            // The cause is left out, since it may quote a private key that was given by mistake.
            throw badKey(name);
        }
    }

    private static PumphouseException badKey(String name) {
        return new PumphouseException(
                ErrorCode.BAD_SETTING,
                null,
                "the 'publicKey' of '" + name
                        + "' is not an SSH public key; give the one line of its .pub file, which starts like 'ssh-ed25519 AAAA'");
    }
}
