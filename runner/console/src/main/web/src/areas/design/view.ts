import { allSteps, type FlowNode, type Outline, type Step } from "../../graph";
import type { Block } from "../../graph/outline";
import { isWithin, type Path } from "../../graph/values";

export interface View {
  tab: "control" | "flow" | "events";
  /** The flow's step, or the step whose handler is shown. The package's own handlers have none. */
  at?: Path;
  event?: string;
}

/** The innermost step that a path leads into, and the node if it leads into one. */
export function entryAt(outline: Outline, path: Path = []): { step?: Step; node?: FlowNode } {
  const step = allSteps(outline).findLast(({ at }) => isWithin(path, at));
  return { step, node: step?.nodes.find(({ at }) => isWithin(path, at)) };
}

/** The view that draws what lies at a path. */
export function viewOf(outline: Outline, path: Path): View {
  const { step, node } = entryAt(outline, path);
  if (node) return { tab: "flow", at: step?.at };
  const events = step?.at.lastIndexOf("events") ?? -1;
  return events < 0
    ? { tab: "control" }
    : { tab: "events", at: path.slice(0, events), event: String(path[events + 1]) };
}

/** The steps that a view draws. A handler that has none yet is an empty block. */
export function blockOf(outline: Outline, view: View): Block {
  if (view.tab !== "events") return outline;
  const { step } = entryAt(outline, view.at);
  const event = view.event ?? "error";
  const found = (step ?? outline).handlers.find((handler) => handler.event === event);
  return found ?? { at: [...(step?.at ?? []), "events", event, "steps"], steps: [] };
}
