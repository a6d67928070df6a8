import { X } from "lucide-react";
import type { FlowNode, Step } from "../../../graph";
import type { Constraint, Port } from "../../../graph/outline";
import { Button, SelectField } from "../../../ui";
import { useDesign } from "../design";
import { nodeEdits } from "../text/nodes";
import { indexOf, stepEdits } from "../text/steps";

/* The graph's links as form fields, so that they can be made and removed by keyboard. */

export function Follows({ step, siblings }: { step: Step; siblings: Step[] }) {
  const { schema, edit } = useDesign();
  const edits = stepEdits(schema);
  const follow = (after: Constraint[]) => edit((text) => edits.follow(text, step, after));
  const others = siblings.filter(({ name }) => name !== step.name && !step.after.some((each) => each.step === name));
  return (
    <fieldset className="design-group">
      <legend>Runs after</legend>
      {step.after.map(({ step: name, outcome }, index) => (
        <div key={name} className="design-line">
          <span className="grow truncate">{name}</span>
          <SelectField
            label={`Outcome of ${name}`}
            unlabelled
            value={outcome}
            options={["success", "failure", "completion"]}
            onChange={(chosen) => follow(step.after.with(index, { step: name, outcome: chosen }))}
          />
          <Button
            kind="quiet"
            icon={X}
            label={`Unlink ${name}`}
            onClick={() => follow(step.after.toSpliced(index, 1))}
          />
        </div>
      ))}
      {!step.after.length && <div className="hint">Nothing, so it starts at once.</div>}
      {others.length > 0 && (
        <SelectField
          label="Follow a step"
          unlabelled
          value=""
          options={[{ value: "", label: "Follow a step…" }, ...others.map(({ name }) => name)]}
          onChange={(name) => {
            const from = others.find((other) => other.name === name);
            if (from) edit((text) => edits.connect(text, from, "success", step));
          }}
        />
      )}
    </fieldset>
  );
}

export function Reads({ step, node }: { step: Step; node: FlowNode }) {
  const { schema, checked, edit } = useDesign();
  const found = checked.steps.find(({ path }) => path === step.path)?.nodes;
  const index = indexOf(node);
  const above = step.nodes.slice(0, index).flatMap((_, at) => {
    const named = found?.[at]?.outputs.map(({ name }) => name) ?? [""];
    return [...named, "errors"].map((output) => ({ node: at, output }));
  });
  const key = (port: Port) => JSON.stringify([port.node, port.output]);
  const ports = new Map([...above, ...node.inputs].map((port) => [key(port), port]));
  const options = [...ports].map(([value, { node: at, output }]) => ({
    value,
    label: `${at + 1}. ${step.nodes[at]?.name || step.nodes[at]?.kind}${output && `.${output}`}`,
  }));
  const isJunction = node.role === "junction";
  const slots = isJunction || !node.inputs.length ? [...node.inputs, undefined] : node.inputs;
  const choose = (at: number, value: string) => {
    const port = ports.get(value);
    edit((text) => nodeEdits(schema, step).read(text, index, node.inputs.toSpliced(at, 1, ...(port ? [port] : []))));
  };
  return slots.map((port, at) => (
    <SelectField
      key={at}
      label={isJunction ? `Input ${at + 1}` : "Reads from"}
      value={port ? key(port) : ""}
      options={isJunction || !port ? [{ value: "", label: "" }, ...options] : options}
      onChange={(value) => choose(at, value)}
    />
  ));
}
