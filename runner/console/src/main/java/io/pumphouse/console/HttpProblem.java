package io.pumphouse.console;

import io.pumphouse.api.ErrorCode;
import io.pumphouse.engine.Json;

/** A request that is refused, in words that its sender may see. */
public final class HttpProblem extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int status;
    private final String code;

    public HttpProblem(int status, String code, String message) {
        super(message, null, false, false);
        this.status = status;
        this.code = code;
    }

    public static HttpProblem badMessage(String message) {
        return new HttpProblem(400, ErrorCode.BAD_MESSAGE.name(), message);
    }

    public static HttpProblem tooLarge(String message) {
        return new HttpProblem(413, ErrorCode.LIMIT_EXCEEDED.name(), message);
    }

    public static HttpProblem unavailable(String message) {
        return new HttpProblem(503, ErrorCode.UNAVAILABLE.name(), message);
    }

    public static HttpProblem forbidden(String message) {
        return new HttpProblem(403, "FORBIDDEN", message);
    }

    public static HttpProblem notFound(String message) {
        return new HttpProblem(404, "NOT_FOUND", message);
    }

    public static HttpProblem conflict(String message) {
        return new HttpProblem(409, "CONFLICT", message);
    }

    public boolean isForbidden() {
        return status == 403;
    }

    int status() {
        return status;
    }

    String toJson() {
        return new Json()
                .put("error", new Json().put("code", code).put("message", getMessage()))
                .toString();
    }
}
