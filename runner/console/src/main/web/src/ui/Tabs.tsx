import type { KeyboardEvent } from "react";
import { formatCount } from "./format";

interface TabsProps<K extends string> {
  label: string;
  tabs: readonly { key: K; label: string; count?: number }[];
  value: K;
  onChange: (key: K) => void;
}

/** The strip of tabs. Its owner shows the chosen one's content below it. */
export function Tabs<K extends string>({ label, tabs, value, onChange }: TabsProps<K>) {
  const move = (event: KeyboardEvent<HTMLElement>) => {
    const at = tabs.findIndex((tab) => tab.key === value);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tab = [...event.currentTarget.querySelectorAll("button")].at(to);
    tab?.focus();
    tab?.click();
  };
  return (
    <div className="tabs" role="tablist" aria-label={label} onKeyDown={move}>
      {tabs.map((tab) => (
        <button
          key={tab.key}
          type="button"
          role="tab"
          aria-selected={tab.key === value}
          tabIndex={tab.key === value ? 0 : -1}
          onClick={() => onChange(tab.key)}
        >
          {tab.label}
          {tab.count !== undefined && <span className="count">{formatCount(tab.count)}</span>}
        </button>
      ))}
    </div>
  );
}
