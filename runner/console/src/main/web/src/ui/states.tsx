import { Inbox, LoaderCircle, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { ApiError, Query } from "../api";
import { Button } from "./Button";
import { sentence } from "./format";
import { Notice } from "./Notice";

export function Loading({ children = "Loading" }: { children?: ReactNode }) {
  return (
    <div className="state loading" role="status">
      <LoaderCircle className="spin" />
      {children}
    </div>
  );
}

export function Empty({
  icon: Icon = Inbox,
  title,
  action,
  children,
}: {
  icon?: LucideIcon;
  title: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}) {
  return (
    <div className="state">
      <Icon />
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export function Failure({ error, onRetry }: { error: ApiError; onRetry?: () => void }) {
  return (
    <Notice tone="bad" action={onRetry && <Button onClick={onRetry}>Try again</Button>}>
      {sentence(error.message)}
    </Notice>
  );
}

/** Shows a query's loading and failing states. What was last known stays below a failure. */
export function Loaded<T>({ query, children }: { query: Query<T>; children: (data: T) => ReactNode }) {
  return (
    <>
      {query.error && <Failure error={query.error} onRetry={query.reload} />}
      {query.data !== undefined ? children(query.data) : !query.error && <Loading />}
    </>
  );
}
