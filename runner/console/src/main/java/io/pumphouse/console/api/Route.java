package io.pumphouse.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Handler;
import io.javalin.http.Header;
import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.console.HttpProblem;
import io.pumphouse.engine.access.AuditTrail;
import io.pumphouse.engine.access.AuditTrail.Outcome;
import io.pumphouse.engine.access.Role;
import io.pumphouse.engine.access.User;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Collections;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves one endpoint: checks the role, reads the request, checks the package, records the change, and answers. */
public final class Route<Q> implements Handler {
    private static final Logger LOG = LoggerFactory.getLogger(Route.class);

    private final Endpoint<Q> endpoint;
    private final Function<Context, User> users;
    private final AuditTrail audit;

    public Route(Endpoint<Q> endpoint, Function<Context, User> users, AuditTrail audit) {
        this.endpoint = endpoint;
        this.users = users;
        this.audit = audit;
    }

    @Override
    public void handle(Context context) throws IOException {
        User user = users.apply(context);
        Call<Q> call;
        String packageName = null;
        try {
            checkRole(user);
            call = new Call<>(context, user, read(context));
            packageName = endpoint.scope().packageOf(call);
            if (packageName != null) {
                call.require(packageName);
            }
        } catch (HttpProblem problem) {
            if (problem.isForbidden() && endpoint.head().audited()) {
                end(begin(context, user, packageName), Outcome.REFUSED, null);
            }
            throw problem;
        }
        try {
            send(
                    context,
                    endpoint.head().audited()
                            ? answerOnRecord(call, packageName)
                            : endpoint.handler().answer(call));
        } catch (PumphouseException e) {
            // Its message suggests other packages.
            if (e.code() == ErrorCode.UNKNOWN_PACKAGE && !user.packages().isEmpty()) {
                throw new HttpProblem(404, e.code().name(), "the package is not in the packages folder; ask an admin");
            }
            throw e;
        }
    }

    private void checkRole(User user) {
        if (!endpoint.head().roles().contains(user.role())) {
            Role least = Collections.min(endpoint.head().roles());
            throw HttpProblem.forbidden(
                    "this needs the role " + least + ", and yours is " + user.role() + "; ask an admin");
        }
        if (endpoint.reach() == Endpoint.Reach.ALL && !user.packages().isEmpty()) {
            throw HttpProblem.forbidden("this reaches beyond your packages; ask someone who has them all");
        }
    }

    private Q read(Context context) throws IOException {
        Endpoint.Input<Q> input = endpoint.input();
        return input.source() == Endpoint.Source.JSON_BODY
                ? Wire.readBody(context, input.type())
                : Wire.readQuery(context, input.type());
    }

    private Object answerOnRecord(Call<Q> call, @Nullable String packageName) throws IOException {
        String entry = begin(call.http(), call.user(), packageName);
        Outcome outcome = Outcome.FAILED;
        try {
            Object answer = endpoint.handler().answer(call);
            outcome = Outcome.DONE;
            return answer;
        } catch (HttpProblem problem) {
            outcome = problem.isForbidden() ? Outcome.REFUSED : Outcome.FAILED;
            throw problem;
        } finally {
            end(entry, outcome, call.detail());
        }
    }

    private String begin(Context context, User user, @Nullable String packageName) {
        return audit.begin(
                user.name(),
                context.ip(),
                endpoint.head().summary(),
                context.method().name() + " " + context.path(),
                packageName);
    }

    /** The change stands even if this fails, so the caller must still hear how it went. */
    private void end(String entry, Outcome outcome, @Nullable String detail) {
        try {
            audit.end(entry, outcome, detail);
        } catch (RuntimeException e) {
            LOG.warn("the outcome of audit entry {} was not recorded: {}", entry, e.getMessage());
        }
    }

    private static void send(Context context, Object answer) throws IOException {
        if (answer instanceof Endpoint.Nothing) {
            context.status(204);
        } else if (answer instanceof Download download) {
            String name = URLEncoder.encode(download.fileName(), UTF_8)
                    .replace("+", "%20")
                    .replace("*", "%2A");
            context.result(download.content().open())
                    .contentType(ContentType.OCTET_STREAM)
                    .header(Header.CONTENT_DISPOSITION, "attachment; filename*=UTF-8''" + name);
        } else {
            context.result(Wire.write(answer));
        }
    }
}
