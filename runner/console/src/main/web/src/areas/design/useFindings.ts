import { useEffect, useState } from "react";
import { api, ApiError } from "../../api";
import type { Path } from "../../graph/values";
import type { Findings, Problem } from "./api";
import { offsetOf, pathsAt } from "./text/places";

export interface PlacedProblem extends Problem {
  offset: number;
  at: Path;
}

export interface Checked {
  /** The text that was checked, which lags behind typing. */
  text?: string;
  problems: PlacedProblem[];
  steps: Findings["steps"];
  error?: ApiError;
}

const PAUSE_MILLIS = 250;

/** Checks the text whenever it rests: first alone, which is quick, and then against its connections. */
export function useFindings(file: string, text: string): Checked {
  const [checked, setChecked] = useState<Checked>({ problems: [], steps: [] });
  useEffect(() => {
    const stop = new AbortController();
    const check = async (connect: boolean) => {
      const found = await api.post<Findings>("/api/design/check", { file, text, connect }, stop.signal);
      if (stop.signal.aborted) return;
      const offsets = found.problems.map(({ line, column }) => offsetOf(text, line, column));
      const paths = pathsAt(text, offsets);
      const problems = found.problems.map((each, at) => ({ ...each, offset: offsets[at] ?? 0, at: paths[at] ?? [] }));
      setChecked((old) => ({ text, problems, steps: connect ? found.steps : old.steps }));
    };
    const timer = setTimeout(() => {
      check(false)
        .then(() => check(true))
        .catch((failure: unknown) => {
          if (!stop.signal.aborted) setChecked((old) => ({ ...old, error: ApiError.of(failure) }));
        });
    }, PAUSE_MILLIS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [file, text]);
  return checked;
}
