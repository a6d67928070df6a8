import { ChevronDown, ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link } from "react-router";
import { url, useQuery, withQuery } from "../../api";
import { Button, formatCount, formatDuration, StatusBadge, Time } from "../../ui";
import { millisBetween, POLL, type Entry, type RunList } from "./model";
import "./operate.css";

const headers = ["Package", "Status", "Input", "Started"];
const numbers = ["Time", "Written", "Rejected"];

export function RunLink({ id, children }: { id: string; children?: ReactNode }) {
  return (
    <Link to={url`/runs/${id}`} className={children ? undefined : "mono nowrap"}>
      {children ?? id}
    </Link>
  );
}

/** Runs, each with those that it started folded beneath it. */
export function RunTable({ label, runs, empty }: { label: string; runs: Entry[]; empty: ReactNode }) {
  if (!runs.length) return empty;
  return (
    <div className="table-scroll">
      <table className="table op-runs" aria-label={label}>
        <thead>
          <tr>
            {[...headers, ...numbers].map((header) => (
              <th key={header} scope="col" className={numbers.includes(header) ? "end" : undefined}>
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {runs.map((run) => (
            <Row key={run.run} run={run} depth={0} />
          ))}
        </tbody>
      </table>
    </div>
  );
}

const indent = (depth: number) => ({ paddingLeft: depth * 20 });

function Row({ run, depth }: { run: Entry; depth: number }) {
  const [open, setOpen] = useState(false);
  const values = Object.entries(run.parameters).map(([name, value]) => `${name} = ${value}`);
  const input = [run.fileName, ...values].filter(Boolean).join(", ");
  return (
    <>
      <tr>
        <td>
          <div className="op-name" style={indent(depth)}>
            <div className="grow">
              <RunLink id={run.run}>{run.packageName}</RunLink>
              <div className="op-note mono nowrap">{run.run}</div>
            </div>
            {run.hasChildren && (
              <Button
                kind="quiet"
                icon={open ? ChevronDown : ChevronRight}
                label="Child runs"
                aria-expanded={open}
                onClick={() => setOpen(!open)}
              />
            )}
          </div>
        </td>
        <td>
          <StatusBadge status={run.status} />
          {run.dismissed && <div className="op-note">dismissed</div>}
        </td>
        <td className="op-wide">
          <div className="truncate" title={input}>
            {input || <span className="muted">–</span>}
          </div>
          {run.error ? (
            <div className="op-note op-bad op-clamp" title={run.error}>
              {run.error}
            </div>
          ) : (
            <div className="op-note truncate">
              {run.parent && !depth ? <RunLink id={run.parent}>{run.trigger}</RunLink> : run.trigger}
            </div>
          )}
        </td>
        <td>
          <Time at={run.started} />
        </td>
        <td className="end">{formatDuration(millisBetween(run.started, run.finished))}</td>
        <td className="end">{formatCount(run.rowsWritten)}</td>
        <td className="end">
          <Trouble count={run.rowsRejected} />
        </td>
      </tr>
      {open && <Children parent={run.run} depth={depth + 1} />}
    </>
  );
}

/** A count that deserves a look unless it is nought. */
export function Trouble({ count }: { count: number }) {
  return count ? <strong className="op-bad">{formatCount(count)}</strong> : <span className="muted">0</span>;
}

function Children({ parent, depth }: { parent: string; depth: number }) {
  const { data, error } = useQuery<RunList>(withQuery("/api/runs", { parent, limit: 20 }), POLL);
  const note = data?.next ? (
    <Link to={withQuery("/runs", { parent })}>All its child runs</Link>
  ) : (
    (error?.message ?? (data?.runs.length === 0 && "Its child runs belong to packages that you may not see"))
  );
  return (
    <>
      {data?.runs.map((run) => (
        <Row key={run.run} run={run} depth={depth} />
      ))}
      {note && (
        <tr>
          <td colSpan={headers.length + numbers.length}>
            <span className="muted" style={indent(depth)}>
              {note}
            </span>
          </td>
        </tr>
      )}
    </>
  );
}
