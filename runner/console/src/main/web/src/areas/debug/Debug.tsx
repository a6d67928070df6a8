import { PencilRuler, Play, Square, StepForward } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { Link, useParams } from "react-router";
import { api, url, useQuery, withQuery } from "../../api";
import { Button, Card, Failure, Loaded, Loading, Page } from "../../ui";
import { designerPath } from "../design/api";
import { Canvas } from "./Canvas";
import "./debug.css";
import { LogPanel, OutcomePanel, PausedPanel, Viewer } from "./Panels";
import { StartForm } from "./StartForm";
import type { Asked, EdgePlace, Start, State } from "./types";

export default function Debug() {
  const { name = "" } = useParams();
  const subject = useQuery<{ file: string; yaml: string; parameters: Asked[] }>(url`/api/debug/packages/${name}`);
  const [session, setSession] = useState<string>();
  const [breakpoints, setBreakpoints] = useState<string[]>([]);
  const [watches, setWatches] = useState<string[]>([]);
  const [viewed, setViewed] = useState<EdgePlace>();
  const path = url`/api/debug/sessions/${session ?? ""}`;
  const query = useQuery<State>(session ? withQuery(path, { watches: watches.join("\n") }) : null, (last) =>
    last?.outcome ? false : 400,
  );
  // A new watch is a new query, and the page should not blink while it comes.
  const [state, setState] = useState<State>();
  if (query.data && query.data !== state) setState(query.data);
  const running = session !== undefined && !state?.outcome;

  // Nobody could come back to a paused run, and it keeps its locks.
  const leave = useEffectEvent(() => {
    if (running && state?.paused) api.delete(path).catch(() => undefined);
  });
  useEffect(() => () => leave(), []);

  const start = async (request: Start) => {
    subject.reload();
    const started = await api.post<{ session: string }>(url`/api/debug/packages/${name}`, { ...request, breakpoints });
    setState(undefined);
    setViewed(undefined);
    setSession(started.session);
  };
  const toggle = async (step: string) => {
    const next = breakpoints.includes(step) ? breakpoints.filter((other) => other !== step) : [...breakpoints, step];
    setBreakpoints(next);
    if (running) await api.put(`${path}/breakpoints`, { breakpoints: next });
  };
  // Its buttons are never `disabled`, which would take the keyboard's focus from them.
  const resume = (oneStep: boolean) => state?.paused && api.post(`${path}/resume`, { oneStep }).then(query.reload);
  const edge = state?.edges.find(
    ({ step, node, input }) => step === viewed?.step && node === viewed.node && input === viewed.input,
  );

  const controls = running ? (
    <>
      <Button kind="primary" icon={Play} aria-disabled={!state?.paused} onClick={() => resume(false)}>
        Continue
      </Button>
      <Button icon={StepForward} aria-disabled={!state?.paused} onClick={() => resume(true)}>
        Next step
      </Button>
      <Button icon={Square} onClick={() => api.delete(path)}>
        Stop
      </Button>
    </>
  ) : (
    <Link className="button" to={subject.data ? designerPath(subject.data.file) : "/design"}>
      <PencilRuler />
      Edit
    </Link>
  );
  return (
    <Page
      title={`Debug ${name}`}
      subtitle="Press a step's circle to stop before it. A flow's edges show their rows once it has run."
      actions={controls}
    >
      {query.error && <Failure error={query.error} onRetry={() => location.reload()} />}
      <Loaded query={subject}>
        {({ yaml, parameters }) => (
          <div className="debug">
            <div className="stack">
              <Canvas {...{ yaml, state, breakpoints }} onToggle={toggle} onView={setViewed} />
              {session && edge && (
                <Viewer session={session} place={edge} count={edge.count} onClose={() => setViewed(undefined)} />
              )}
            </div>
            <div className="stack" aria-live="polite">
              {state?.outcome && <OutcomePanel outcome={state.outcome} />}
              {running &&
                (state?.paused ? (
                  <PausedPanel paused={state.paused} watches={watches} onWatches={setWatches} />
                ) : (
                  <Loading>Running</Loading>
                ))}
              <div hidden={running}>
                <Card title={session ? "Run again" : "Start a run"}>
                  <StartForm parameters={parameters} onStart={start} />
                </Card>
              </div>
              {state && state.log.length > 0 && <LogPanel log={state.log} />}
            </div>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
