import { useMemo } from "react";
import { kindsOf, useSchema, type Role, type Schema } from "./schema";
import { asList, asMapping, asText, isMapping, readValue, type Mapping, type Path, type Value } from "./values";

export interface Constraint {
  step: string;
  /** `success`, `failure` or `completion`. */
  outcome: string;
}

export interface Port {
  node: number;
  /** Empty for the main output. */
  output: string;
}

interface Entry {
  name: string;
  kind: string;
  at: Path;
  written: Mapping;
}

export interface FlowNode extends Entry {
  role: Role;
  inputs: Port[];
}

export interface Step extends Entry {
  /** Its name after those of its containers, with slashes between, as a run's history has it. */
  path: string;
  after: Constraint[];
  /** Set for a container. */
  inside?: Block;
  /** Empty unless it is a flow. */
  nodes: FlowNode[];
  handlers: Handler[];
}

export interface Block {
  at: Path;
  steps: Step[];
}

export interface Handler extends Block {
  event: string;
}

/** A package's shape, read leniently, so that one that is half written can be drawn. */
export interface Outline extends Block {
  written: Mapping;
  handlers: Handler[];
}

/** Suspends until the schema has come. Undefined if the text is not YAML. */
export function useOutline(text: string): Outline | undefined {
  const schema = useSchema();
  return useMemo(() => outlineOf(text, schema), [text, schema]);
}

export function outlineOf(text: string, schema: Schema): Outline | undefined {
  const root = readValue(text);
  if (root === undefined) return undefined;
  const stepKinds = kindsOf(schema, "step");
  const nodeKinds = kindsOf(schema, "node");

  const entries = (list: Value | undefined, at: Path, kinds: Map<string, Schema>): Entry[] =>
    asList(list)
      .map(asMapping)
      .map((written, index) => ({
        name: asText(written.name),
        kind: Object.keys(written).find((key) => kinds.has(key)) ?? "",
        at: [...at, index],
        written,
      }));

  // A list alone may stand for a mapping with `steps`.
  const block = (holder: Value | undefined, at: Path, prefix: string): Block => {
    const listAt = Array.isArray(holder) ? at : [...at, "steps"];
    const found = entries(Array.isArray(holder) ? holder : asMapping(holder).steps, listAt, stepKinds);
    const constraints = precedence(found);
    const steps = found.map((entry, index): Step => {
      const { kind, written } = entry;
      const path = prefix + entry.name;
      const isContainer = stepKinds.get(kind)?.properties?.steps !== undefined;
      const nodes = entries(written.flow, [...entry.at, "flow"], nodeKinds);
      return {
        ...entry,
        path,
        after: constraints[index] ?? [],
        inside: isContainer ? block(written[kind], [...entry.at, kind], `${path}/`) : undefined,
        nodes: nodes.map((node, place) => joined(node, place, nodes, nodeKinds.get(node.kind)?.["x-role"])),
        handlers: handlers(written, entry.at, `${path}/`),
      };
    });
    return { at: listAt, steps };
  };

  const handlers = (owner: Mapping, at: Path, prefix: string): Handler[] =>
    Object.entries(asMapping(owner.events)).map(([event, holder]) => ({
      event,
      ...block(holder, [...at, "events", event], `${prefix}on-${event}/`),
    }));

  const written = asMapping(root);
  return { ...block(written, [], ""), written, handlers: handlers(written, [], "") };
}

/** Every step at any depth, those of handlers too. */
export function allSteps(owner: { steps: Step[]; handlers?: Handler[] }): Step[] {
  return [...owner.steps, ...(owner.handlers ?? []).flatMap((handler) => handler.steps)].flatMap((step) => [
    step,
    ...allSteps({ steps: step.inside?.steps ?? [], handlers: step.handlers }),
  ]);
}

function joined(node: Entry, index: number, nodes: Entry[], role: Role = "transform"): FlowNode {
  const named = asList(node.written.from).flatMap((from) => {
    const [name, ...output] = asText(from).split(".");
    const found = nodes.findIndex((other) => other.name === name);
    return found < 0 || !name ? [] : [{ node: found, output: output.join(".") }];
  });
  const readsAbove = !asList(node.written.from).length && index > 0 && role !== "source" && role !== "junction";
  return { ...node, role, inputs: readsAbove ? [{ node: index - 1, output: "" }] : named };
}

/** A step without `after` follows the nearest one above that is not a failure branch. */
function precedence(steps: Entry[]): Constraint[][] {
  const written = steps.map(({ written: { after } }): Constraint[] | undefined => {
    if (!after) return undefined;
    return isMapping(after)
      ? Object.entries(after).map(([step, outcome]) => ({ step, outcome: asText(outcome).toLowerCase() }))
      : asList(after).map((step) => ({ step: asText(step), outcome: "success" }));
  });
  const branches = new Set<string>();
  const needsFailure = ({ step, outcome }: Constraint) => outcome === "failure" || branches.has(step);
  for (let known = -1; known !== branches.size;) {
    known = branches.size;
    steps.forEach(({ name, written: { join } }, index) => {
      const own = written[index] ?? [];
      if (own.some(needsFailure) && (join !== "any" || own.every(needsFailure))) branches.add(name);
    });
  }
  return written.map((own, index) => {
    const above = steps.slice(0, index).findLast((step) => !branches.has(step.name));
    return own ?? (above ? [{ step: above.name, outcome: "success" }] : []);
  });
}
