package io.pumphouse.engine.access;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Users and their tokens, which all workers share. Secrets reach it only as hashes. */
public interface AccountStore {
    List<User> users();

    Optional<User> user(String name);

    /** False if the name is taken. */
    boolean add(User user, String passwordHash);

    void update(User user);

    /** Removes the user's tokens and sessions too. */
    void remove(String name);

    Optional<String> passwordHash(String name);

    /** Ends the user's sessions too. */
    void setPasswordHash(String name, String hash);

    /** Also forgets the sessions that have expired. */
    void addToken(Token token, String hash);

    /** The user for whom this token or session stands, unless it has expired. */
    Optional<User> holder(String hash, Instant now);

    /** Programs' tokens, without sessions. */
    List<Token> tokens();

    void removeToken(String id);
}
