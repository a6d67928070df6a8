/** A refusal by the worker, or a failure to reach it, whose status is 0. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  static of(failure: unknown): ApiError {
    return failure instanceof ApiError
      ? failure
      : new ApiError(0, "INTERNAL", failure instanceof Error ? failure.message : String(failure));
  }
}

/** Fires `ended` when the worker no longer knows the session. */
export const sessionEvents = new EventTarget();

async function request<T>(method: string, path: string, body?: unknown, signal?: AbortSignal): Promise<T> {
  const isRaw = body instanceof Blob || body instanceof FormData;
  const response = await fetch(path, {
    method,
    signal,
    headers: { "X-Pumphouse": "console", ...(isRaw ? {} : { "Content-Type": "application/json" }) },
    body: isRaw ? body : JSON.stringify(body),
  }).catch(() => {
    throw new ApiError(0, "UNREACHABLE", "the worker does not answer; check that it is running");
  });
  if (response.ok) {
    return (response.status === 204 ? undefined : await response.json()) as T;
  }
  if (response.status === 401 && path !== "/login") {
    sessionEvents.dispatchEvent(new Event("ended"));
    throw new ApiError(401, "UNAUTHORIZED", "your session has ended; log in and try again");
  }
  const { error } = (await response.json().catch(() => ({}))) as { error?: { code: string; message: string } };
  throw new ApiError(
    response.status,
    error?.code ?? "UNAVAILABLE",
    error?.message ?? `the server answered ${response.status}`,
  );
}

/** A body is sent as JSON, unless it is a `File` or a `FormData`. */
export const api = {
  get: <T>(path: string, signal?: AbortSignal) => request<T>("GET", path, undefined, signal),
  post: <T = undefined>(path: string, body?: unknown, signal?: AbortSignal) => request<T>("POST", path, body, signal),
  put: <T = undefined>(path: string, body?: unknown) => request<T>("PUT", path, body),
  delete: <T = undefined>(path: string) => request<T>("DELETE", path),
};

/** Escapes the values in a path: url`/api/runs/${id}`. */
export function url(parts: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw(parts, ...values.map((value) => encodeURIComponent(value)));
}

/** Adds the values that are not empty to a path, as its query. */
export function withQuery(path: string, values: Record<string, string | number | boolean | null | undefined>): string {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== "");
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}
