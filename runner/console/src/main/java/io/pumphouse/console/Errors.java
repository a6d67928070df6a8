package io.pumphouse.console;

import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import io.pumphouse.api.ErrorCode;
import io.pumphouse.api.PumphouseException;
import io.pumphouse.console.access.Sessions;
import java.util.Map;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers every failure as JSON. What might name a server or a path is kept from senders and strangers. */
final class Errors {
    private static final Logger LOG = LoggerFactory.getLogger(Errors.class);
    private static final String RETRY_SECONDS = "5";
    private static final Map<ErrorCode, Integer> STATUSES = Map.of(
            ErrorCode.UNKNOWN_PACKAGE, 404,
            ErrorCode.UNKNOWN_RUN, 404,
            ErrorCode.UNKNOWN_QUEUE, 404,
            ErrorCode.UNKNOWN_USER, 404,
            ErrorCode.WRONG_RUN_STATUS, 409);

    private Errors() {}

    static void answer(Exception failure, Context context) {
        HttpProblem problem = explain(failure, Sessions.isStaff(context));
        if (problem.status() == 503) {
            context.header(Header.RETRY_AFTER, RETRY_SECONDS);
        }
        context.status(problem.status()).contentType(ContentType.JSON).result(problem.toJson());
    }

    /** For a request that Jetty refuses before any route sees it. */
    static boolean answerUnroutable(Request request, Response response, Callback callback) {
        response.getHeaders().put(Header.CONTENT_TYPE, ContentType.JSON).put(Header.X_CONTENT_TYPE_OPTIONS, "nosniff");
        Content.Sink.write(response, true, ofStatus(response.getStatus()).toJson(), callback);
        return true;
    }

    private static HttpProblem explain(Exception failure, boolean isStaff) {
        if (failure instanceof HttpProblem problem) {
            return problem;
        }
        if (failure instanceof HttpResponseException unrouted) {
            return ofStatus(unrouted.getStatus());
        }
        PumphouseException ours = PumphouseException.of(failure);
        if (ours.code().kind() == ErrorCode.Kind.DATA) {
            return new HttpProblem(400, ours.code().name(), ours.problem());
        }
        if (ours.code().kind() == ErrorCode.Kind.CONFIGURATION && isStaff) {
            return new HttpProblem(
                    STATUSES.getOrDefault(ours.code(), 400), ours.code().name(), String.valueOf(ours.getMessage()));
        }
        if (ours.code() == ErrorCode.INTERNAL) {
            LOG.error("a request failed", failure);
            return new HttpProblem(500, ours.code().name(), "the request failed; see the worker's log");
        }
        LOG.warn("a request was not served: {}", ours.getMessage());
        return HttpProblem.unavailable(
                isStaff
                        ? String.valueOf(ours.getMessage())
                        : "the worker cannot use its broker or disk just now; try again later, with the same Idempotency-Key");
    }

    private static HttpProblem ofStatus(int code) {
        HttpStatus status = HttpStatus.forStatus(code);
        return new HttpProblem(
                code, status.name(), status.getMessage() + "; check the request's method, path and headers");
    }
}
