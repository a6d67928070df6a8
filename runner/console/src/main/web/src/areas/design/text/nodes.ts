import { allSteps, outlineOf, type FlowNode, type Port, type Step } from "../../../graph/outline";
import { kindsOf, type Schema } from "../../../graph/schema";
import type { Value } from "../../../graph/values";
import { insertItem, moveItem, setValue } from "./edits";
import { blank, freeName } from "./steps";

/* A node without `from` reads the one above it. So each of these edits ends by writing `from` wherever a node would
   otherwise come to read something else. */

export function nodeEdits(schema: Schema, step: Step) {
  const list = [...step.at, "flow"];
  const nodesOf = (text: string): FlowNode[] => {
    const outline = outlineOf(text, schema);
    return (outline && allSteps(outline).find(({ at }) => String(at) === String(step.at))?.nodes) ?? [];
  };
  const inputsOf = (text: string) => nodesOf(text).map((node) => node.inputs);
  const renumber = (inputs: Port[][], place: (old: number) => number) =>
    inputs.map((ports) => ports.map(({ node, output }) => ({ node: place(node), output })));

  const settle = (text: string, wanted: Port[][]): string => {
    nodesOf(text).forEach((node, index) => {
      const ports = wanted[index] ?? [];
      if (JSON.stringify(node.inputs) === JSON.stringify(ports) && (ports.length || !node.written.from)) return;
      const readsAbove = node.role !== "junction" && ports[0]?.node === index - 1 && !ports[0].output;
      const from = (readsAbove ? [] : ports).map(({ node: source, output }) => {
        const nodes = nodesOf(text);
        const { name, kind } = nodes[source] as FlowNode;
        const taken = nodes.map((other) => other.name);
        const called = name || freeName(kind, taken);
        text = setValue(text, [...list, source, "name"], called, kind);
        return output ? `${called}.${output}` : called;
      });
      text = setValue(text, [...node.at, "from"], from.length > 1 ? from : from[0], node.kind);
    });
    return text;
  };

  const insert = (
    text: string,
    index: number,
    item: Value,
    inputs: Port[],
    rewire: (port: Port, reader: number) => Port,
  ) => {
    const wanted = renumber(inputsOf(text), (old) => (old >= index ? old + 1 : old)).map((ports, reader) =>
      ports.map((port) => rewire(port, reader)),
    );
    return settle(insertItem(text, list, index, item), wanted.toSpliced(index, 0, inputs));
  };

  return {
    /** Puts it below the node `after`. A transform goes between that node and those that read it. */
    add(text: string, after: number, kind: string): string {
      const settings = kindsOf(schema, "node").get(kind);
      const role = settings?.["x-role"];
      const inputs = role === "source" || after < 0 ? [] : [{ node: after, output: "" }];
      return insert(text, after + 1, { [kind]: blank(settings) }, inputs, (port) =>
        role === "transform" && port.node === after && !port.output ? { node: after + 1, output: "" } : port,
      );
    },

    /** Puts it between a node and that node's input. */
    addBefore(text: string, index: number, item: Value): string {
      const own = { node: index, output: "" };
      return insert(text, index, item, inputsOf(text)[index] ?? [], (port, reader) => (reader === index ? own : port));
    },

    read: (text: string, index: number, ports: Port[]) => settle(text, inputsOf(text).with(index, ports)),

    connect(text: string, from: Port, to: number): string {
      const nodes = nodesOf(text);
      const target = nodes[to] as FlowNode;
      if (target.role === "source") throw new Error("a source reads no other node; connect to another");
      const below = new Set([to]);
      nodes.forEach((node, index) => node.inputs.some((port) => below.has(port.node)) && below.add(index));
      if (below.has(from.node)) throw new Error("these rows would go in a circle; connect to another node");
      const kept = target.inputs.filter(({ node, output }) => node !== from.node || output !== from.output);
      const wanted = inputsOf(text).with(to, target.role === "junction" ? [...kept, from] : [from]);

      // A node reads only from those above it, so it moves down if it must, with all that read it.
      const order = nodes.map((_, index) => index);
      for (const moved of from.node > to ? below : []) {
        text = moveItem(text, list, order.indexOf(moved), order.length - 1);
        order.push(...order.splice(order.indexOf(moved), 1));
      }
      const ordered = order.map((old) => wanted[old] ?? []);
      return settle(
        text,
        renumber(ordered, (old) => order.indexOf(old)),
      );
    },

    /** Those that read it then read what it did. */
    remove(text: string, index: number): string {
      const inputs = inputsOf(text);
      const own = inputs[index]?.slice(0, 1) ?? [];
      const bridged = inputs.map((ports) => ports.flatMap((port) => (port.node === index ? own : [port])));
      const wanted = renumber(bridged.toSpliced(index, 1), (old) => (old > index ? old - 1 : old));
      return settle(setValue(text, [...list, index], undefined), wanted);
    },

    rename(text: string, index: number, name: string): string {
      const nodes = nodesOf(text);
      if (name.includes(".") || (name && nodes.some((node) => node.name === name))) {
        throw new Error("a node needs a name of its own, with no dot; choose another");
      }
      return settle(setValue(text, [...list, index, "name"], name || undefined, nodes[index]?.kind), inputsOf(text));
    },
  };
}
