import { useRef, useState, type PointerEvent } from "react";
import { boxIdAt, iconOf } from "../../graph";
import { kindsOf, type Schema } from "../../graph/schema";
import { TextField } from "../../ui";
import { useDesign } from "./design";

/** Where a tool was dropped. */
export interface Landing {
  box?: string;
  /** On a container's title, and not inside it. */
  onHead: boolean;
}

interface ToolboxProps {
  part: "step" | "node";
  /** There is no landing if the tool was pressed, and not dragged. */
  onAdd: (kind: string, landing?: Landing) => unknown;
}

const groups = { source: "Sources", destination: "Destinations", transform: "Transforms", junction: "Combine" };
const order = ["Tasks", "Containers", ...Object.values(groups)];
const favourites = ["flow", "sql", "write", "derive", "filter", "lookup", "select"];
const LEAST_DRAG = 6;

const groupOf = ({ "x-role": role, properties }: Schema) =>
  role ? groups[role] : properties?.steps ? "Containers" : "Tasks";

export function Toolbox({ part, onAdd }: ToolboxProps) {
  const [search, setSearch] = useState("");
  const [held, setHeld] = useState<{ kind: string; x: number; y: number }>();
  const press = useRef({ x: 0, y: 0, dragged: false });
  const rank = (kind: string) => (favourites.includes(kind) ? favourites.indexOf(kind) : favourites.length);
  const tools = [...kindsOf(useDesign().schema, part)]
    .filter(([kind, { description }]) => `${kind} ${description}`.toLowerCase().includes(search.toLowerCase()))
    .sort(([one], [other]) => rank(one) - rank(other));

  const dragging = (kind: string) => ({
    onPointerDown: ({ currentTarget, pointerId, clientX: x, clientY: y }: PointerEvent) => {
      currentTarget.setPointerCapture(pointerId);
      press.current = { x, y, dragged: false };
    },
    onPointerMove: ({ currentTarget, pointerId, clientX: x, clientY: y }: PointerEvent) => {
      if (!currentTarget.hasPointerCapture(pointerId)) return;
      press.current.dragged ||= Math.hypot(x - press.current.x, y - press.current.y) > LEAST_DRAG;
      if (press.current.dragged) setHeld({ kind, x, y });
    },
    onPointerUp: ({ clientX, clientY }: PointerEvent) => {
      const below = document.elementFromPoint(clientX, clientY);
      if (!press.current.dragged || !below?.closest(".design-graph")) return;
      onAdd(kind, { box: boxIdAt(below), onHead: Boolean(below.closest(".graph-head")) });
    },
    onLostPointerCapture: () => setHeld(undefined),
  });

  return (
    <div className="design-toolbox" role="group" aria-label="Toolbox">
      <TextField label="Find a tool" unlabelled type="search" placeholder="Find…" value={search} onChange={setSearch} />
      {order.map((group) => {
        const own = tools.filter(([, schema]) => groupOf(schema) === group);
        return (
          own.length > 0 && (
            <div key={group}>
              <div className="nav-group">{group}</div>
              {own.map(([kind, { description }]) => (
                <button
                  key={kind}
                  type="button"
                  className="design-tool"
                  aria-label={`Add ${kind}`}
                  title={description}
                  {...dragging(kind)}
                  onClick={({ detail }) => (detail === 0 || !press.current.dragged) && onAdd(kind)}
                >
                  <Tool kind={kind} />
                </button>
              ))}
            </div>
          )
        );
      })}
      {!tools.length && <div className="hint">No tool matches.</div>}
      {held && (
        <div className="design-tool held" style={{ left: held.x, top: held.y }}>
          <Tool kind={held.kind} />
        </div>
      )}
    </div>
  );
}

function Tool({ kind }: { kind: string }) {
  const Icon = iconOf(kind);
  return (
    <>
      <Icon />
      <span className="truncate">{kind}</span>
    </>
  );
}
