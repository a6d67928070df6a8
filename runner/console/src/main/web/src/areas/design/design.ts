import { createContext, use, type ComponentType, type ReactNode } from "react";
import type { GraphProps, Outline, Step } from "../../graph";
import type { Schema } from "../../graph/schema";
import type { Path } from "../../graph/values";
import type { Vocabulary } from "./api";
import type { Checked } from "./useFindings";

/** The open package, as all parts of the designer share it. */
export interface Design {
  file: string;
  /** As edited, and perhaps not saved. */
  text: string;
  outline: Outline;
  schema: Schema;
  vocabulary: Vocabulary;
  checked: Checked;
  /** The step whose data flow is shown, if one is. */
  flow?: Step;
  /** The path of the chosen step or node. */
  selected?: Path;
  select: (at?: Path) => void;
  /** Shows the view that has the step or node at this path, and chooses it. */
  reveal: (at: Path) => void;
  openFlow: (step: Step) => void;
  /** Says whether it worked, and tells the user if not. */
  edit: (change: (text: string) => string, source?: string) => boolean;
}

export const DesignContext = createContext<Design | undefined>(undefined);
export const useDesign = () => use(DesignContext) as Design;

/** What another area adds to the designer: buttons in its header, a panel below its graph, and marks on the graph. */
export interface Additions extends Pick<GraphProps, "status" | "boxExtra" | "linkExtra"> {
  actions?: ReactNode;
  panel?: ReactNode;
}

/** The default export of an area's `designer.tsx`. It can call `useDesign`, and renders what `children` returns. */
export type Extension = ComponentType<{ children: (additions: Additions) => ReactNode }>;
