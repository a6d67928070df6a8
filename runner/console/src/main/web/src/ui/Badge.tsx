import { Check, Clock, LoaderCircle, Minus, X, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export type Tone = "neutral" | "good" | "bad" | "warn" | "info";

const tones: Record<string, Tone> = {
  succeeded: "good",
  done: "good",
  failed: "bad",
  refused: "bad",
  late: "bad",
  running: "info",
  waiting: "warn",
  paused: "warn",
  partial: "warn",
  interrupted: "warn",
};

const icons: Record<Tone, LucideIcon> = { neutral: Minus, good: Check, bad: X, warn: Clock, info: LoaderCircle };

export function toneOf(status: string): Tone {
  return tones[status] ?? "neutral";
}

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge tone-${tone}`}>{children}</span>;
}

/** A status in its colour, with a shape for those who cannot tell colours apart. */
export function StatusBadge({ status, children }: { status: string; children?: ReactNode }) {
  const tone = toneOf(status);
  const Icon = icons[tone];
  return (
    <Badge tone={tone}>
      <Icon className={tone === "info" ? "spin" : undefined} />
      {children ?? status.replaceAll("_", " ")}
    </Badge>
  );
}
