import { Check, Copy, LoaderCircle, type LucideIcon } from "lucide-react";
import { useState, type ComponentProps, type MouseEvent } from "react";
import { ApiError } from "../api";
import { sentence } from "./format";
import { toast } from "./Notice";

export interface ButtonProps extends Omit<ComponentProps<"button">, "onClick" | "className"> {
  kind?: "plain" | "primary" | "danger" | "quiet";
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  busy?: boolean;
  /** If it returns a promise, the button is busy meanwhile, and a failure becomes a toast. */
  onClick?: (event: MouseEvent<HTMLButtonElement>) => unknown;
}

function report(failure: unknown) {
  const error = ApiError.of(failure);
  // An ended session has a dialog of its own.
  if (error.status !== 401) toast(sentence(error.message), "bad");
}

export function Button({ kind = "plain", icon: Icon, label, busy, onClick, children, ...rest }: ButtonProps) {
  const [working, setWorking] = useState(false);
  const isBusy = busy || working;
  const click = (event: MouseEvent<HTMLButtonElement>) => {
    if (isBusy) return event.preventDefault();
    const work = onClick?.(event);
    if (work instanceof Promise) {
      setWorking(true);
      work.catch(report).finally(() => setWorking(false));
    }
  };
  // A busy button is not `disabled`, which would take the keyboard's focus from it.
  return (
    <button
      type="button"
      className={`button ${kind}${children ? "" : " icon-only"}`}
      aria-label={label}
      title={label}
      aria-disabled={isBusy || undefined}
      onClick={click}
      {...rest}
    >
      {isBusy ? <LoaderCircle className="spin" /> : Icon && <Icon />}
      {children}
    </button>
  );
}

/** A command or secret to take elsewhere. Browsers offer the clipboard only with TLS or on loopback. */
export function Copyable({ text }: { text: string }) {
  const [copied, setCopied] = useState<string>();
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return (
    <div className="copyable">
      <pre className="grow">{text}</pre>
      {isSecureContext && <Button kind="quiet" icon={copied === text ? Check : Copy} label="Copy" onClick={copy} />}
    </div>
  );
}
