import { CircleAlert, MousePointerClick, Workflow } from "lucide-react";
import { Fragment, useMemo, type KeyboardEvent } from "react";
import { allSteps, controlDiagram, flowDiagram, Graph, type Box, type Step } from "../../graph";
import { isWithin, type Path } from "../../graph/values";
import { Badge, Empty } from "../../ui";
import { useDesign, type Additions } from "./design";
import { nodeEdits } from "./text/nodes";
import { indexOf, stepEdits } from "./text/steps";
import { Toolbox, type Landing } from "./Toolbox";
import { blockOf, entryAt, type View } from "./view";

/** The toolbox and the graph of one view. */
export function Canvas({ view, additions }: { view: View; additions: Additions[] }) {
  const { outline, schema, flow, checked, selected, select, openFlow, edit } = useDesign();
  const block = useMemo(() => blockOf(outline, view), [outline, view]);
  const found = checked.steps.find(({ path }) => path === flow?.path)?.nodes;
  const diagram = useMemo(
    () =>
      flow
        ? flowDiagram(flow.nodes, (node) => found?.[node]?.outputs.map(({ name }) => name) ?? [])
        : controlDiagram(block.steps),
    [flow, found, block],
  );
  const steps = stepEdits(schema);
  const stepOf = (box: Box) => entryAt(outline, box.at).step as Step;
  const chosen = entryAt(outline, selected);
  const chosenId = flow ? chosen.node && String(indexOf(chosen.node)) : chosen.step?.path;

  const addAt = (at: Path, change: (text: string) => string) => edit(change) && select(at);
  const add = (kind: string, landing?: Landing) => {
    const id = landing ? landing.box : chosenId;
    if (flow) {
      const after = id === undefined ? flow.nodes.length - 1 : Number(id);
      return addAt([...flow.at, "flow", after + 1], (text) => nodeEdits(schema, flow).add(text, after, kind));
    }
    const target = allSteps(outline).find(({ path }) => path === id);
    if (target && !(target.inside && !landing?.onHead)) {
      const siblings = { at: target.at.slice(0, -1), steps: [] };
      const followers = allSteps(outline).filter(
        ({ at, after }) =>
          String(at.slice(0, -1)) === String(siblings.at) && after.some(({ step }) => step === target.name),
      );
      const index = Math.max(...[target, ...followers].map(indexOf)) + 1;
      const after = [{ step: target.name, outcome: "success" }];
      return addAt([...siblings.at, index], (text) => steps.add(text, siblings, index, kind, after));
    }
    // One that is dropped on open ground is linked to nothing.
    const into = target?.inside ?? block;
    const index = into.steps.length;
    return addAt([...into.at, index], (text) => steps.add(text, into, index, kind, landing && []));
  };

  const connect = (from: Box, output: string, to: Box) =>
    edit((text) =>
      flow
        ? nodeEdits(schema, flow).connect(text, { node: Number(from.id), output }, Number(to.id))
        : steps.connect(text, stepOf(from), output, stepOf(to)),
    );

  const keyed = ({ key, target }: KeyboardEvent) => {
    const { step, node } = chosen;
    if (key !== "Delete" || !step || !(target instanceof Element && target.closest("[data-chosen]"))) return;
    edit((text) => (node ? nodeEdits(schema, step).remove(text, indexOf(node)) : steps.remove(text, step)));
    select(undefined);
  };

  if (view.tab === "flow" && !flow) {
    return (
      <div className="design-canvas bare">
        <Empty icon={Workflow} title="This package has no data flow">
          Add a flow step under Control flow.
        </Empty>
      </div>
    );
  }
  return (
    <div className="design-canvas">
      <Toolbox key={flow ? "node" : "step"} part={flow ? "node" : "step"} onAdd={add} />
      <div className="design-graph" onKeyDown={keyed}>
        <Graph
          key={String(flow?.at ?? block.at)}
          label={flow ? "Data flow" : "Steps"}
          diagram={diagram}
          selected={chosenId}
          onSelect={(box) => select(box?.at)}
          onOpen={(box) => !flow && box.kind === "flow" && openFlow(stepOf(box))}
          onConnect={connect}
          status={(box) => additions.map((each) => each.status?.(box)).find(Boolean)}
          linkExtra={(link) => {
            const extras = additions.map((each) => each.linkExtra?.(link));
            return extras.map((extra, at) => <Fragment key={at}>{extra}</Fragment>);
          }}
          boxExtra={(box) => (
            <>
              <ProblemCount at={box.at} />
              {additions.map((each, at) => (
                <Fragment key={at}>{each.boxExtra?.(box)}</Fragment>
              ))}
            </>
          )}
        />
        {!diagram.boxes.length && (
          <Empty icon={MousePointerClick} title={flow ? "Start with a source" : "Drag a step here from the toolbox"}>
            {view.tab === "events"
              ? "These steps run each time that the event is raised."
              : "Drop one on another to put it after that one, or drag from a dot to link two."}
          </Empty>
        )}
      </div>
    </div>
  );
}

function ProblemCount({ at }: { at: Path }) {
  const own = useDesign().checked.problems.filter((problem) => isWithin(problem.at, at));
  if (!own.length) return null;
  return (
    <span title={own.map(({ message }) => message).join("\n")}>
      <Badge tone={own.every(({ warning }) => warning) ? "warn" : "bad"}>
        <CircleAlert aria-label="Problems" />
        {own.length}
      </Badge>
    </span>
  );
}
