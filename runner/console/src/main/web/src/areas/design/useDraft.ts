import { useState, useSyncExternalStore } from "react";

const MOST_UNDOS = 200;
const TYPING_MILLIS = 1500;

/** The text being edited, and its history. Edits apply at once, so that two in one event both count. */
export class Draft {
  state: { text: string; past: string[]; future: string[] };
  private last = { source: "", at: 0 };
  private listener = () => {};

  constructor(text: string) {
    this.state = { text, past: [], future: [] };
  }

  subscribe = (listener: () => void) => {
    this.listener = listener;
    return () => {};
  };

  /** Changes from one source in quick succession are undone together. */
  change = (text: string, source = "") => {
    const { text: old, past } = this.state;
    if (text === old) return;
    const continues = source && source === this.last.source && Date.now() - this.last.at < TYPING_MILLIS;
    this.become({ text, past: continues ? past : [...past, old].slice(-MOST_UNDOS), future: [] }, source);
  };

  undo = () => {
    const { text, past, future } = this.state;
    const earlier = past.at(-1);
    if (earlier !== undefined) this.become({ text: earlier, past: past.slice(0, -1), future: [text, ...future] });
  };

  redo = () => {
    const { text, past, future } = this.state;
    if (future[0] !== undefined) this.become({ text: future[0], past: [...past, text], future: future.slice(1) });
  };

  private become(state: Draft["state"], source = "") {
    this.state = state;
    this.last = { source, at: Date.now() };
    this.listener();
  }
}

export function useDraft(initial: string): Draft {
  const [draft] = useState(() => new Draft(initial));
  useSyncExternalStore(draft.subscribe, () => draft.state);
  return draft;
}
