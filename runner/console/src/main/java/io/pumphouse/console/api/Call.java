package io.pumphouse.console.api;

import io.javalin.http.Context;
import io.pumphouse.api.rows.RowErrors;
import io.pumphouse.console.HttpProblem;
import io.pumphouse.engine.access.User;
import org.jspecify.annotations.Nullable;

/** One request to an endpoint, from a user whose role allows it. */
public final class Call<Q> {
    private final Context context;
    private final User user;
    private final Q request;
    private @Nullable String detail;

    Call(Context context, User user, Q request) {
        this.context = context;
        this.user = user;
        this.request = request;
    }

    public User user() {
        return user;
    }

    /** How the history names the user. */
    public String sender() {
        return "console user " + user.name();
    }

    public Q request() {
        return request;
    }

    /** The value of a {@code {name}} in the endpoint's path. */
    public String path(String name) {
        return context.pathParam(name);
    }

    /** Refuses the call unless the user may touch this package. */
    public void require(String packageName) {
        if (!user.mayTouch(packageName)) {
            throw HttpProblem.forbidden("this concerns a package that " + RowErrors.quote(user.name())
                    + " may not touch; ask an admin for it");
        }
    }

    /** Adds a few words, which must hold no secret, to the call's entry in the audit trail. */
    public void note(String words) {
        detail = words;
    }

    /** For headers, cookies and the body of an upload. */
    public Context http() {
        return context;
    }

    @Nullable
    String detail() {
        return detail;
    }
}
