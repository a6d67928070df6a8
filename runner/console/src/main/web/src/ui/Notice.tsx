import { CircleAlert, CircleCheck, Info, TriangleAlert, X } from "lucide-react";
import { useSyncExternalStore, type ReactNode } from "react";
import type { Tone } from "./Badge";

const icons = { neutral: Info, info: Info, good: CircleCheck, warn: TriangleAlert, bad: CircleAlert };

export function Notice({ tone = "info", action, children }: { tone?: Tone; action?: ReactNode; children: ReactNode }) {
  const Icon = icons[tone];
  return (
    <div className={`notice tone-${tone}`} role={tone === "bad" ? "alert" : undefined}>
      <Icon />
      <div className="grow message">{children}</div>
      {action}
    </div>
  );
}

interface Toast {
  text: string;
  tone: Tone;
}

const TOAST_MILLIS = 5000;
let shown: Toast[] = [];
let changed = () => {};

function subscribe(listener: () => void) {
  changed = listener;
  return () => {};
}

function dismiss(gone: Toast) {
  shown = shown.filter((other) => other !== gone);
  changed();
}

/** Says how an action went. Bad news stays until it is dismissed. */
export function toast(text: string, tone: Tone = "good") {
  const added = { text, tone };
  shown = [...shown.filter((other) => other.text !== text), added];
  changed();
  if (tone !== "bad") setTimeout(() => dismiss(added), TOAST_MILLIS);
}

export function Toasts() {
  return (
    <div className="toasts" aria-live="polite">
      {useSyncExternalStore(subscribe, () => shown).map((each) => (
        <Notice
          key={each.text}
          tone={each.tone}
          action={
            <button className="button quiet icon-only" aria-label="Dismiss" onClick={() => dismiss(each)}>
              <X />
            </button>
          }
        >
          {each.text}
        </Notice>
      ))}
    </div>
  );
}
