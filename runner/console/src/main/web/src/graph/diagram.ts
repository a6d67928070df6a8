import type { Tone } from "../ui";
import type { FlowNode, Step } from "./outline";
import { asText, isMapping, type Path, type Value } from "./values";

export interface Outlet {
  name: string;
  tone: Tone;
}

export interface Box {
  /** A step's path, or a node's index in its flow. */
  id: string;
  title: string;
  kind: string;
  summary: string;
  at: Path;
  hasInlet: boolean;
  outlets: Outlet[];
  /** Set for a container. */
  inside?: Diagram;
}

export interface Link {
  from: string;
  /** A step's outcome, or a node's output, which is empty for the main one. */
  output: string;
  to: string;
  tone: Tone;
  label?: string;
  dashed?: boolean;
}

export interface Diagram {
  boxes: Box[];
  links: Link[];
}

const outcomes: Outlet[] = [
  { name: "completion", tone: "info" },
  { name: "success", tone: "good" },
  { name: "failure", tone: "bad" },
];

export function controlDiagram(steps: Step[]): Diagram {
  const distinct = steps.filter((step, index) => steps.findIndex((other) => other.name === step.name) === index);
  return {
    boxes: distinct.map((step) => ({
      id: step.path || "(unnamed)",
      title: step.name || "(unnamed)",
      kind: step.kind,
      summary:
        step.kind === "flow" ? step.nodes.map((node) => node.kind).join(" → ") : summary(step.written[step.kind]),
      at: step.at,
      hasInlet: true,
      outlets: outcomes,
      inside: step.inside && controlDiagram(step.inside.steps),
    })),
    links: distinct.flatMap((step) =>
      step.after.flatMap(({ step: name, outcome }) => {
        const from = distinct.find((other) => other.name === name);
        const outlet = outcomes.find((each) => each.name === outcome);
        if (!from?.name || !step.name || !outlet) return [];
        const words = [outcome !== "success" && outcome, step.written.when && `when ${asText(step.written.when)}`];
        const label = words.filter(Boolean).join(", ");
        const dashed = step.written.join === "any";
        return [{ from: from.path, output: outcome, to: step.path, tone: outlet.tone, label, dashed }];
      }),
    ),
  };
}

/** `named` gives outputs that a node has though no other reads them yet. */
export function flowDiagram(nodes: FlowNode[], named: (node: number) => string[] = () => []): Diagram {
  const toneOf = (output: string): Tone => (output === "errors" ? "bad" : "neutral");
  const ports = nodes.flatMap((node) => node.inputs);
  return {
    boxes: nodes.map((node, index) => {
      const read = ports.filter((port) => port.node === index).map((port) => port.output);
      const further = [...new Set([...named(index), ...read])].filter((name) => name && name !== "errors");
      return {
        id: String(index),
        title: node.name || node.kind || "(unknown)",
        kind: node.kind,
        summary: summary(node.written[node.kind]),
        at: node.at,
        hasInlet: node.role !== "source",
        outlets: ["", ...further, "errors"].map((name) => ({ name, tone: toneOf(name) })),
      };
    }),
    links: nodes.flatMap((node, index) =>
      node.inputs.map(({ node: from, output }) => ({
        from: String(from),
        output,
        to: String(index),
        tone: toneOf(output),
        label: output,
      })),
    ),
  };
}

/** A few words that tell one of a kind from another. */
export function summary(settings?: Value): string {
  if (Array.isArray(settings)) return settings.map(asText).filter(Boolean).join(", ");
  if (!isMapping(settings)) return asText(settings);
  const telling = ["connection", "name", "table", "file", "query", "subject", "while", "cron", "pattern", "run"]
    .map((key) => asText(settings[key]))
    .filter(Boolean);
  const keys = Object.keys(settings).filter((key) => key !== "steps");
  return telling.length ? telling.slice(0, 2).join(" · ") : keys.join(", ");
}
