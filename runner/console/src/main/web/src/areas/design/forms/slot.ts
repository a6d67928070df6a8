import { createContext, useEffect, useEffectEvent, useState } from "react";
import { isWithin, valueAt, type Path, type Value } from "../../../graph/values";
import type { Typed } from "../api";
import { useDesign } from "../design";
import { setValue } from "../text/edits";

/** Where a form's value lives in the package. */
export interface Slot {
  at: Path;
  value?: Value;
  /** What it holds once it is cleared, if its key must stay. */
  cleared?: Value;
  /** The key above which it is added. */
  above?: string;
  /** Makes room for it, as by writing a shorthand out. */
  prepare?: (text: string) => string;
}

export function inner(slot: Slot, name: string | number, cleared?: Value): Slot {
  return { at: [...slot.at, name], value: valueAt(slot.value, [name]), prepare: slot.prepare, cleared };
}

export function useSlot(slot: Slot) {
  const { edit, checked } = useDesign();
  const change = (how: (text: string) => string, source?: string) =>
    edit((text) => how(slot.prepare?.(text) ?? text), source);
  return {
    change,
    put: (value?: Value) =>
      change((text) => setValue(text, slot.at, value || slot.cleared, slot.above), String(slot.at)),
    error: slot.value === undefined ? undefined : checked.problems.find(({ at }) => isWithin(at, slot.at))?.message,
  };
}

/** What the settings being edited can refer to. */
export interface Surroundings {
  columns: Typed[];
  variables: Typed[];
  inFlow: boolean;
  connection?: string;
  table?: string;
}

export const SurroundingsContext = createContext<Surroundings>({ columns: [], variables: [], inFlow: false });

const PAUSE_MILLIS = 400;

/** Holds what is being typed, and hands it over when the field is left or, if `live`, when typing pauses. */
export function useTyping(value: string, commit: (typed: string) => unknown, live = true) {
  const [typed, setTyped] = useState<string>();
  const finish = () => {
    if (typed !== undefined && typed !== value) commit(typed);
    setTyped(undefined);
  };
  const paused = useEffectEvent(finish);
  useEffect(() => {
    // An empty field would remove its key, which would then lose its place in the file.
    if (!live || !typed) return;
    const timer = setTimeout(() => paused(), PAUSE_MILLIS);
    return () => clearTimeout(timer);
  }, [typed, live]);
  return { value: typed ?? value, onChange: setTyped, onBlur: finish };
}

/** Hands over what is being typed in the field that has the focus. */
export function finishTyping() {
  const focused = document.activeElement as HTMLElement | null;
  focused?.blur();
  focused?.focus();
}
