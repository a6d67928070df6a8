import { Badge, Empty, formatCount, Notice, Table, Time, type Column } from "../../../ui";
import type { Rejected } from "./Rejects";

interface Line {
  time: string;
  step: string;
  round: string;
  event: string;
  code: string | null;
  message: string;
  rowsRead?: number;
  rowsWritten?: number;
}

/** What is kept of one try at a run. */
export interface Try {
  began: string;
  attempt: number;
  lines: Line[];
  linesLeftOut: number;
  rejects: Rejected[];
}

const columns: Column<Line>[] = [
  { header: "Time", cell: ({ time }) => <Time at={time} /> },
  {
    header: "Step",
    cell: ({ step, round }) => (
      <span className="nowrap">
        {step || <span className="muted">the run</span>}
        {round && `, round ${round}`}
      </span>
    ),
  },
  {
    header: "Message",
    cell: ({ event, code, message, rowsRead = 0, rowsWritten = 0 }) => (
      <div className="op-text op-line">
        {event === "error" && <Badge tone="bad">{code}</Badge>}
        {event === "warning" && <Badge tone="warn">warning</Badge>}
        {message}
        {rowsRead + rowsWritten > 0 && `: ${formatCount(rowsRead)} read, ${formatCount(rowsWritten)} written`}
      </div>
    ),
  },
];

export function Log({ tries }: { tries: Try[] }) {
  if (!tries.length) {
    return (
      <Empty title="There is no log">
        A log appears within a second or two of a run’s start, and goes 30 days after the run succeeds or is dismissed.
      </Empty>
    );
  }
  return tries.map(({ began, attempt, lines, linesLeftOut }) => (
    <section key={began} className="op-log">
      {tries.length > 1 && (
        <h3 className="card-body">
          Attempt {attempt}, from <Time at={began} />
        </h3>
      )}
      {linesLeftOut > 0 && <Notice>{formatCount(linesLeftOut)} lines from the middle were not kept.</Notice>}
      <Table label={`Log of attempt ${attempt}`} rows={lines} columns={columns} />
    </section>
  ));
}
