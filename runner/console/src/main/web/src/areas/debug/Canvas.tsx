import { Circle, CircleStop, Table2 } from "lucide-react";
import { useState } from "react";
import { allSteps, controlDiagram, flowDiagram, Graph, useOutline, type Link } from "../../graph";
import { Button, formatCount, Tabs } from "../../ui";
import type { EdgePlace, State } from "./types";

interface CanvasProps {
  yaml: string;
  state?: State;
  breakpoints: string[];
  onToggle: (path: string) => Promise<void>;
  onView: (place: EdgePlace) => void;
}

const STEPS = "Control flow";

/** The steps with their breakpoints, or one flow with the rows on its edges. */
export function Canvas({ yaml, state, breakpoints, onToggle, onView }: CanvasProps) {
  const outline = useOutline(yaml);
  const [view, setView] = useState(STEPS);
  if (!outline) return null;
  const flows = allSteps(outline).filter((step) => step.nodes.length);
  const flow = flows.find((step) => step.path === view);

  const viewer = ({ from, output, to }: Link) => {
    const input = flow?.nodes[Number(to)]?.inputs.findIndex(
      (port) => String(port.node) === from && port.output === output,
    );
    const edge = state?.edges.find((each) => each.step === view && String(each.node) === to && each.input === input);
    const target = flow?.nodes[Number(to)];
    return (
      edge && (
        <Button
          kind="quiet"
          icon={Table2}
          label={`Rows into ${target?.name || target?.kind}`}
          onClick={() => onView(edge)}
        >
          {formatCount(edge.count)}
        </Button>
      )
    );
  };
  const breakpoint = (path: string) => (
    <span className="breakpoint">
      <Button
        kind="quiet"
        icon={breakpoints.includes(path) ? CircleStop : Circle}
        label={`Stop before ${path}`}
        aria-pressed={breakpoints.includes(path)}
        onClick={() => onToggle(path)}
      />
    </span>
  );

  return (
    <section className="card">
      <Tabs
        label="View"
        tabs={[STEPS, ...flows.map((step) => step.path)].map((key) => ({ key, label: key }))}
        value={view}
        onChange={setView}
      />
      <div className="debug-canvas">
        {flow ? (
          <Graph key={view} label={`Flow of ${view}`} diagram={flowDiagram(flow.nodes)} linkExtra={viewer} />
        ) : (
          <Graph
            label="Steps"
            diagram={controlDiagram(outline.steps)}
            status={({ id }) => (state?.paused?.path === id ? "paused" : state?.statuses[id])}
            boxExtra={({ id }) => breakpoint(id)}
            onOpen={({ id, kind }) => kind === "flow" && setView(id)}
          />
        )}
      </div>
    </section>
  );
}
