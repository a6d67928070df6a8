package io.pumphouse.console.access;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.pumphouse.console.HttpProblem;
import io.pumphouse.console.api.Area;
import io.pumphouse.console.api.Call;
import io.pumphouse.console.api.Endpoint;
import io.pumphouse.console.api.Wire;
import io.pumphouse.engine.access.Accounts;
import io.pumphouse.engine.access.AuditTrail;
import io.pumphouse.engine.access.Role;
import io.pumphouse.engine.access.User;
import java.io.IOException;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** Logging in and out, and finding who sent a request. */
public final class Sessions implements Area {
    /** No other site can make a browser send a header of our own. */
    private static final String CONSOLE_HEADER = "X-Pumphouse";

    private static final String USER = "user";
    private static final int LARGEST_LOGIN = 4 << 10;

    public record Login(String name, String password) {}

    public record NewPassword(String current, String password) {}

    private final Accounts accounts;
    private final AuditTrail audit;
    private final Guesses guesses = new Guesses(InstantSource.system());

    public Sessions(Accounts accounts, AuditTrail audit) {
        this.accounts = accounts;
        this.audit = audit;
    }

    @Override
    public List<Endpoint<?>> endpoints() {
        return List.of(
                Endpoint.get("/api/session", Role.VIEWER, "Show who is logged in")
                        .forEveryLogin()
                        .aboutOwnPackages()
                        .answers(User.class, Call::user),
                Endpoint.delete("/api/session", Role.VIEWER, "Log out")
                        .forEveryLogin()
                        .aboutOwnPackages()
                        .does(call -> logOut(call.http())),
                Endpoint.put("/api/session/password", Role.VIEWER, "Change own password")
                        .forEveryLogin()
                        .takes(NewPassword.class)
                        .aboutOwnPackages()
                        .does(this::changePassword));
    }

    public static Optional<String> bearerToken(Context context) {
        String[] given =
                requireNonNullElse(context.header(Header.AUTHORIZATION), "").split(" +", 2);
        return given.length == 2 && given[0].equalsIgnoreCase("Bearer") ? Optional.of(given[1]) : Optional.empty();
    }

    /** Refuses a request that has neither a good token nor a session. */
    public void authenticate(Context context) {
        Optional<String> token = bearerToken(context);
        Optional<User> user = token.or(() -> cookie(context)).flatMap(accounts::withSecret);
        if (user.isEmpty()) {
            context.header(Header.WWW_AUTHENTICATE, "Bearer");
            throw new HttpProblem(
                    401,
                    "UNAUTHORIZED",
                    "the token is missing or wrong; log in, or send the header 'Authorization: Bearer TOKEN'");
        }
        if (token.isEmpty() && !context.method().equals(HandlerType.GET)) {
            requireConsoleHeader(context);
        }
        context.attribute(USER, user.get());
    }

    /** The user whom {@link #authenticate} found. */
    public static User user(Context context) {
        return requireNonNull(context.attribute(USER));
    }

    /** Whether the request is from a viewer or above. */
    public static boolean isStaff(Context context) {
        User user = context.attribute(USER);
        return user != null && user.has(Role.VIEWER);
    }

    /** {@code POST /login}. */
    public void logIn(Context context) throws IOException {
        requireConsoleHeader(context);
        Login login = Wire.readBody(context, Login.class, LARGEST_LOGIN);
        Optional<User> user = check(context, login.name(), login.password());
        // A name that is nobody's may be a password typed in the wrong field.
        accounts.find(login.name())
                .ifPresent(known -> audit.end(
                        audit.begin(known.name(), context.ip(), "Log in", "POST /login", null),
                        user.isPresent() ? AuditTrail.Outcome.DONE : AuditTrail.Outcome.REFUSED,
                        null));
        begin(
                context,
                user.orElseThrow(
                        () -> new HttpProblem(401, "UNAUTHORIZED", "the name or password is wrong; try again")));
        context.result(Wire.write(user.get()));
    }

    private Optional<User> check(Context context, String name, String password) {
        return guesses.attempt(User.normalName(name), context.ip(), () -> accounts.withPassword(name, password));
    }

    private void changePassword(Call<NewPassword> call) {
        String name = call.user().name();
        if (check(call.http(), name, call.request().current()).isEmpty()) {
            throw HttpProblem.forbidden("the current password is wrong; try again");
        }
        accounts.setPassword(name, Accounts.Password.chosen(call.request().password()));
        begin(call.http(), call.user());
    }

    private void begin(Context context, User user) {
        setCookie(context, accounts.beginSession(user).secret(), Accounts.SESSION_LIFE.toSeconds());
    }

    private void logOut(Context context) {
        cookie(context).ifPresent(accounts::endSession);
        setCookie(context, "", 0);
    }

    private static void requireConsoleHeader(Context context) {
        if (context.header(CONSOLE_HEADER) == null) {
            throw HttpProblem.forbidden("the request may come from another site; use a token, or send the header '"
                    + CONSOLE_HEADER + ": console'");
        }
    }

    private static Optional<String> cookie(Context context) {
        return Optional.ofNullable(context.cookie(cookieName(context)));
    }

    private static void setCookie(Context context, String value, long seconds) {
        // The origin tells of a proxy that ends TLS.
        boolean secure = context.req().isSecure()
                || requireNonNullElse(context.header(Header.ORIGIN), "").startsWith("https:");
        context.header(
                Header.SET_COOKIE,
                cookieName(context) + "=" + value + "; Path=/api; Max-Age=" + seconds + "; HttpOnly; SameSite=Strict"
                        + (secure ? "; Secure" : ""));
    }

    /** Browsers share cookies between ports, and two installations on one machine must not log each other out. */
    private static String cookieName(Context context) {
        return "pumphouse-" + context.port();
    }
}
