import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { api, ApiError } from "./client";

export interface Query<T> {
  /** The last good answer for this path, which stays while later requests fail. */
  data?: T;
  error?: ApiError;
  reload: () => void;
}

/** Milliseconds between requests. A function of the last answer may give false to stop. */
type Poll<T> = number | ((data: T | undefined) => number | false);

/** Gets a path, unless it is null, and polls it while the tab is visible. */
export function useQuery<T>(path: string | null, poll?: Poll<T>): Query<T> {
  const [state, setState] = useState<{ path?: string; data?: T; error?: ApiError }>({});
  const [round, setRound] = useState(0);
  const reload = useCallback(() => setRound((count) => count + 1), []);
  const pause = useEffectEvent((data: T | undefined) => (typeof poll === "function" ? poll(data) : poll));

  useEffect(() => {
    if (path === null) return;
    const stop = new AbortController();
    let timer: number | undefined;
    let data: T | undefined;
    const load = async () => {
      let error: ApiError | undefined;
      try {
        data = await api.get<T>(path, stop.signal);
      } catch (failure) {
        error = ApiError.of(failure);
      }
      if (stop.signal.aborted) return;
      setState((old) => ({ path, error, data: data ?? (old.path === path ? old.data : undefined) }));
      const wait = pause(data);
      if (wait) timer = window.setTimeout(loadWhenVisible, wait);
    };
    const loadWhenVisible = () => {
      if (document.hidden) document.addEventListener("visibilitychange", load, { once: true, signal: stop.signal });
      else void load();
    };
    void load();
    return () => {
      stop.abort();
      clearTimeout(timer);
    };
  }, [path, round]);

  return state.path === path ? { data: state.data, error: state.error, reload } : { reload };
}
