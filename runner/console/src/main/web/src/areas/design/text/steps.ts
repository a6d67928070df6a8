import { allSteps, outlineOf, type Block, type Constraint, type Step } from "../../../graph/outline";
import { kindsOf, type Schema } from "../../../graph/schema";
import { isWithin, type Path, type Value } from "../../../graph/values";
import { insertItem, moveItem, setValue } from "./edits";

/* A step without `after` follows the one above it. So each of these edits ends by writing `after` wherever a step
   would otherwise come to follow something else. */

type Wanted = Map<string, Constraint[]>;

export const indexOf = (entry: { at: Path }) => Number(entry.at.at(-1));

export function freeName(kind: string, taken: string[]): string {
  const stem = kind.replace(/\W/g, "_");
  let name = stem;
  for (let number = 2; taken.includes(name); number++) name = stem + number;
  return name;
}

/** The settings of something that has just been added. */
export function blank(schema?: Schema): Value {
  if (schema?.properties?.steps) return { steps: [] };
  const kind = schema?.["x-kind"];
  return kind === "nodes" || kind === "list" ? [] : kind === "record" || kind === "map" ? {} : "";
}

export function stepEdits(schema: Schema) {
  const stepsAt = (text: string, list: Path): Step[] => {
    const outline = outlineOf(text, schema);
    return (outline ? allSteps(outline) : []).filter(({ at }) => at.length === list.length + 1 && isWithin(at, list));
  };
  const constraints = (text: string, list: Path): Wanted =>
    new Map(stepsAt(text, list).map((step) => [step.name, step.after]));
  const listOf = (step: Step) => step.at.slice(0, -1);
  const same = (one?: Constraint[], other?: Constraint[]) => JSON.stringify(one) === JSON.stringify(other);

  const settle = (text: string, list: Path, wanted: Wanted): string => {
    for (let round = 0; round < wanted.size; round++) {
      const step = stepsAt(text, list).find(({ name, after }) => wanted.has(name) && !same(after, wanted.get(name)));
      if (!step) break;
      const after = wanted.get(step.name) ?? [];
      const written = after.every(({ outcome }) => outcome === "success")
        ? after.map((each) => each.step)
        : Object.fromEntries(after.map((each) => [each.step, each.outcome]));
      text = setValue(text, [...step.at, "after"], written, step.kind);
    }
    return text;
  };

  const follow = (text: string, step: Step, after: Constraint[]) =>
    settle(text, listOf(step), constraints(text, listOf(step)).set(step.name, after));

  const substitute = (wanted: Wanted, name: string, by: (old: Constraint) => Constraint[]): Wanted =>
    new Map(
      [...wanted].map(([step, after]) => {
        const all = after.flatMap((each) => (each.step === name ? by(each) : [each]));
        return [step, all.filter((each, index) => all.findIndex((other) => other.step === each.step) === index)];
      }),
    );

  return {
    follow,

    /** Without `after`, the step follows whatever stands above it. */
    add(text: string, block: Block, index: number, kind: string, after?: Constraint[]): string {
      const wanted = constraints(text, block.at);
      const name = freeName(kind, [...wanted.keys()]);
      if (after) wanted.set(name, after);
      const step = { name, [kind]: blank(kindsOf(schema, "step").get(kind)) };
      return settle(insertItem(text, block.at, index, step), block.at, wanted);
    },

    connect(text: string, from: Step, outcome: string, to: Step): string {
      if (String(listOf(from)) !== String(listOf(to))) {
        throw new Error("a step can follow only those in its own container; connect the container instead");
      }
      const all = constraints(text, listOf(to));
      const earlier = new Set([from.name]);
      for (const name of earlier) all.get(name)?.forEach(({ step }) => earlier.add(step));
      if (earlier.has(to.name)) throw new Error(`'${from.name}' already follows '${to.name}'; remove that link first`);
      return follow(text, to, [...to.after.filter(({ step }) => step !== from.name), { step: from.name, outcome }]);
    },

    /** Those that followed its success then follow what it did. */
    remove(text: string, step: Step): string {
      const list = listOf(step);
      const all = constraints(text, list);
      const event = list.at(-1) === "steps" ? list.slice(0, -1) : list;
      if (all.size === 1 && event.at(-2) === "events") return setValue(text, event, undefined);
      const wanted = substitute(all, step.name, ({ outcome }) => (outcome === "success" ? step.after : []));
      return settle(setValue(text, step.at, undefined), list, wanted);
    },

    rename(text: string, step: Step, name: string): string {
      const all = constraints(text, listOf(step));
      if (!name || all.has(name)) throw new Error("a step needs a name of its own; choose another");
      const wanted = substitute(all, step.name, ({ outcome }) => [{ step: name, outcome }]);
      return settle(setValue(text, [...step.at, "name"], name), listOf(step), wanted);
    },

    /** Changes its place in the file, and not what it follows. */
    move(text: string, step: Step, to: number): string {
      const list = listOf(step);
      return settle(moveItem(text, list, indexOf(step), to), list, constraints(text, list));
    },
  };
}
