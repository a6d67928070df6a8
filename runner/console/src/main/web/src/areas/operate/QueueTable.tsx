import { Pause, Play } from "lucide-react";
import { Link } from "react-router";
import { api, url, useRole, withQuery } from "../../api";
import { Button, formatCount, formatDuration, formatTime, StatusBadge, Table, Time, type Column } from "../../ui";
import { millisBetween, type Standing } from "./model";
import { Trouble } from "./RunTable";

const none = <span className="muted">–</span>;

const columns: Column<Standing>[] = [
  {
    header: "Package",
    cell: ({ packageName }) => (
      <Link className="nowrap" to={withQuery("/runs", { packageName })}>
        {packageName}
      </Link>
    ),
  },
  {
    header: "Trigger",
    cell: ({ kind, watches, queue }) => (
      <>
        <strong>{kind}</strong> {watches}
        <div className="op-note mono">{queue}</div>
      </>
    ),
  },
  {
    header: "State",
    cell: ({ paused }) =>
      paused ? (
        <>
          <StatusBadge status="paused" />
          <div className="op-note">
            by {paused.by}, <Time at={paused.since} />
          </div>
        </>
      ) : (
        <StatusBadge status="done">active</StatusBadge>
      ),
  },
  { header: "Next due", cell: ({ nextDue, paused }) => <Time at={paused ? null : nextDue} /> },
  { header: "Messages", end: true, cell: ({ depth }) => formatCount(depth) },
  {
    header: "Oldest waiting",
    end: true,
    cell: ({ oldestWaiting }) =>
      oldestWaiting ? (
        <span title={formatTime(oldestWaiting)}>{formatDuration(millisBetween(oldestWaiting))}</span>
      ) : (
        none
      ),
  },
  {
    header: "Failed",
    end: true,
    cell: ({ failed, queue }) =>
      failed ? (
        <Link to={withQuery("/failed", { queue })} title="Show the failed messages">
          <Trouble count={failed} />
        </Link>
      ) : (
        <Trouble count={0} />
      ),
  },
];

export function QueueTable({ queues, onChange }: { queues: Standing[]; onChange: () => void }) {
  const toggle: Column<Standing> = {
    header: "Pause or resume",
    unlabelled: true,
    end: true,
    cell: ({ queue, paused }) => (
      <Button
        icon={paused ? Play : Pause}
        aria-label={`${paused ? "Resume" : "Pause"} ${queue}`}
        onClick={() => api.post(url`/api/queues/${queue}/${paused ? "resume" : "pause"}`).then(onChange)}
      >
        {paused ? "Resume" : "Pause"}
      </Button>
    ),
  };
  return (
    <Table
      label="Queues"
      rows={queues}
      rowKey={({ queue }) => queue}
      columns={useRole("operator") ? [...columns, toggle] : columns}
    />
  );
}
