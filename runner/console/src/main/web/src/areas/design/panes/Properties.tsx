import { ArrowDown, ArrowUp, Trash2, Workflow } from "lucide-react";
import type { ReactNode } from "react";
import { allSteps, iconOf, type FlowNode, type Step } from "../../../graph";
import { kindsOf, type Part } from "../../../graph/schema";
import { asMapping } from "../../../graph/values";
import { Button } from "../../../ui";
import type { Typed } from "../api";
import { useDesign } from "../design";
import { RecordForm } from "../forms/RecordForm";
import { Setting } from "../forms/Setting";
import { SurroundingsContext } from "../forms/slot";
import { TextInput } from "../forms/TextInput";
import { nodeEdits } from "../text/nodes";
import { blank, indexOf, stepEdits } from "../text/steps";
import { ColumnMapping } from "./ColumnMapping";
import { Follows, Reads } from "./Links";

export function StepProperties({ step }: { step: Step }) {
  const { schema, outline, checked, flow, edit, select, openFlow } = useDesign();
  const edits = stepEdits(schema);
  const list = step.at.slice(0, -1);
  const siblings = allSteps(outline).filter(({ at }) => String(at.slice(0, -1)) === String(list));
  const variables = checked.steps.find(({ path }) => path === step.path)?.variables ?? [];
  const move = (to: number, label: string, icon: typeof ArrowUp) => (
    <Button
      kind="quiet"
      {...{ icon, label }}
      disabled={Boolean(flow) || !siblings[to]}
      onClick={() => edit((text) => edits.move(text, step, to)) && select([...list, to])}
    />
  );
  const shown = ["name", "after", "events", ...kindsOf(schema, "step").keys()];
  const beside = schema.definitions?.step ?? {};
  const all = Object.keys(beside.properties ?? {}).filter((key) => !shown.includes(key));
  return (
    <SurroundingsContext value={{ columns: [], variables, inFlow: false }}>
      <Heading entry={step} part="step" onRemove={(text) => edits.remove(text, step)}>
        {move(indexOf(step) - 1, "Move up in the file", ArrowUp)}
        {move(indexOf(step) + 1, "Move down in the file", ArrowDown)}
      </Heading>
      <TextInput
        label="Step name"
        whole
        value={step.name}
        onCommit={(name) => edit((text) => edits.rename(text, step, name))}
      />
      {step.kind !== "flow" && <OwnSettings entry={step} part="step" />}
      {step.kind === "flow" && !flow && (
        <Button icon={Workflow} onClick={() => openFlow(step)}>
          Open the data flow
        </Button>
      )}
      <Follows step={step} siblings={siblings} />
      <RecordForm
        schema={beside}
        slot={{ at: step.at, value: step.written }}
        keys={{ all, first: step.kind === "flow" ? ["maxErrors"] : [], more: "Conditions, retries and limits" }}
        above={step.kind}
      />
    </SurroundingsContext>
  );
}

export function NodeProperties({ step, node }: { step: Step; node: FlowNode }) {
  const { schema, checked, edit } = useDesign();
  const edits = nodeEdits(schema, step);
  const index = indexOf(node);
  const found = checked.steps.find(({ path }) => path === step.path);
  const { input = [], outputs = [] } = found?.nodes[index] ?? {};
  const columns = input.length ? input : declaredAbove(step, index);
  const gives = node.role === "destination" ? undefined : outputs[0]?.columns;
  return (
    <SurroundingsContext value={{ columns, variables: found?.variables ?? [], inFlow: true }}>
      <Heading entry={node} part="node" onRemove={(text) => edits.remove(text, index)} />
      {node.kind === "write" && <ColumnMapping step={step} node={node} />}
      <OwnSettings entry={node} part="node" />
      <TextInput
        label="Node name"
        hint="Needed only if a node other than the next reads it."
        whole
        value={node.name}
        onCommit={(name) => edit((text) => edits.rename(text, index, name))}
      />
      {node.role !== "source" && <Reads step={step} node={node} />}
      {gives && (
        <fieldset className="design-group">
          <legend>Its columns</legend>
          {gives.map(({ name, type }) => (
            <div key={name} className="design-line mono">
              <span className="grow truncate">{name}</span>
              <span className="muted">{type}</span>
            </div>
          ))}
        </fieldset>
      )}
    </SurroundingsContext>
  );
}

/** Where only a run can tell the columns, those that the package itself names will do for suggestions. */
function declaredAbove(step: Step, index: number): Typed[] {
  const names = step.nodes.slice(0, index).flatMap(({ kind, written }) => {
    const settings = asMapping(written[kind]);
    return Object.keys(kind === "derive" || kind === "convert" ? settings : asMapping(settings.columns));
  });
  return [...new Set(names)].map((name) => ({ name, type: "" }));
}

interface EntryProps {
  entry: Step | FlowNode;
  part: Part;
}

function Heading(props: EntryProps & { onRemove: (text: string) => string; children?: ReactNode }) {
  const { entry, part, onRemove, children } = props;
  const { schema, edit, select } = useDesign();
  const Icon = iconOf(entry.kind);
  return (
    <header>
      <div className="design-line">
        <Icon />
        <h2 className="grow">{entry.kind || `Unknown ${part}`}</h2>
        {children}
        <Button kind="quiet" icon={Trash2} label={`Remove this ${part}`} onClick={() => edit(onRemove) && select()} />
      </div>
      <div className="hint">{kindsOf(schema, part).get(entry.kind)?.description}</div>
    </header>
  );
}

function OwnSettings({ entry: { kind, at, written }, part }: EntryProps) {
  const schema = kindsOf(useDesign().schema, part).get(kind);
  if (!schema) return null;
  const slot = { at: [...at, kind], value: written[kind], cleared: blank(schema) };
  return schema.properties ? (
    <RecordForm schema={schema} slot={slot} />
  ) : (
    <Setting label={schema.title ?? kind} schema={{ ...schema, description: undefined }} slot={slot} />
  );
}
