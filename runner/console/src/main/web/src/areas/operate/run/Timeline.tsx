import { Empty, formatCount, formatDuration, StatusBadge, Table, toneOf } from "../../../ui";
import { millisBetween, type RunView, type StepView } from "../model";
import { Trouble } from "../RunTable";

/** A step in a loop has the end of its last round while the next one runs. */
const endOf = (step: StepView) => (step.status === "running" ? null : step.finished);

export function Timeline({ run: { summary, steps } }: { run: RunView }) {
  const whole = Math.max(1, millisBetween(summary.started, summary.finished));
  const share = (millis: number) => `${Math.min(100, (100 * millis) / whole)}%`;
  const bar = (step: StepView) => {
    if (!step.started) return null;
    const wait = millisBetween(summary.started, step.started);
    return (
      <div className="op-track" role="img" aria-label={`Began after ${formatDuration(wait)}`}>
        <div
          className={`tone-${toneOf(step.status)}`}
          style={{ left: share(wait), width: share(millisBetween(step.started, endOf(step))) }}
        />
      </div>
    );
  };
  return (
    <Table
      label="Timeline"
      rows={steps}
      rowKey={({ path }) => path}
      empty={<Empty title="No step has run" />}
      columns={[
        {
          header: "Step",
          cell: ({ path, times }) => (
            <span className="nowrap">
              {path} {times > 1 && <span className="muted">× {formatCount(times)}</span>}
            </span>
          ),
        },
        { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
        { header: `Over ${formatDuration(whole)}`, cell: bar },
        {
          header: "Time",
          end: true,
          cell: (step) => (step.started ? formatDuration(millisBetween(step.started, endOf(step))) : "–"),
        },
        { header: "Read", end: true, cell: ({ rows }) => formatCount(rows.read) },
        { header: "Filtered", end: true, cell: ({ rows }) => formatCount(rows.filtered) },
        { header: "Written", end: true, cell: ({ rows }) => formatCount(rows.written) },
        { header: "Rejected", end: true, cell: ({ rows }) => <Trouble count={rows.rejected} /> },
      ]}
    />
  );
}
