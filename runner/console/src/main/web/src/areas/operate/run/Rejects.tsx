import { CircleCheck, Download } from "lucide-react";
import { url } from "../../../api";
import { Empty, formatCount, Table, type Column } from "../../../ui";
import type { RunView } from "../model";
import type { Try } from "./Log";

interface Row {
  source: string;
  sheet: string | null;
  row: number;
  problems: { column: string | null; message: string }[];
  columns: string[];
  values: (string | null)[];
}

/** The first rows that a step has rejected, in one round if it is in a loop. */
export interface Rejected {
  step: string;
  round: string;
  count: number;
  report: string;
  rows: Row[];
}

const columns: Column<Row>[] = [
  {
    header: "Where",
    cell: ({ source, sheet, row }) => (
      <>
        <span className="nowrap">Row {row}</span>
        <div className="op-note op-text">{sheet ? `${source}, ${sheet}` : source}</div>
      </>
    ),
  },
  {
    header: "Problem",
    cell: ({ problems }) =>
      problems.map(({ column, message }, index) => (
        <div key={index} className="op-text">
          {column && <strong>{column}: </strong>}
          {message}
        </div>
      )),
  },
  {
    header: "Values",
    cell: ({ columns, values, problems }) => (
      <dl className="facts op-values">
        {values.map((value, index) => (
          <div key={index}>
            <dt>{columns[index] ?? "(extra)"}</dt>
            <dd>
              {problems.some(({ column }) => column === columns[index]) ? (
                <mark>{value || "(empty)"}</mark>
              ) : (
                value || "–"
              )}
            </dd>
          </div>
        ))}
      </dl>
    ),
  },
];

export function Rejects({ run, tries }: { run: RunView; tries: Try[] }) {
  // A later try at a step replaces an earlier one, and may have rejected nothing.
  const latest = new Map(tries.flatMap((each) => each.rejects).map((each) => [each.report, each]));
  const standing = [...latest.values()].filter(({ step }) =>
    run.steps.some(({ path, rows }) => path === step && rows.rejected),
  );
  if (!standing.length) {
    return run.summary.rowsRejected ? (
      <Empty title="The rejected rows are not here">
        They show when their step ends, on the run that rejected them, and go 30 days after it succeeds or is dismissed.
      </Empty>
    ) : (
      <Empty icon={CircleCheck} title="No row was rejected" />
    );
  }
  return standing.map(({ step, round, count, report, rows }) => (
    <section key={report}>
      <div className="card-body row">
        <h3 className="grow">
          {step}
          {round && `, round ${round}`}: {formatCount(count)} rejected
          {rows.length < count && `, the first ${rows.length} shown`}
        </h3>
        <a className="button plain" href={url`/api/runs/${run.summary.run}/reports/${report}`} download>
          <Download />
          Download the report
        </a>
      </div>
      <Table label={`Rows rejected by ${step}`} rows={rows} columns={columns} />
    </section>
  ));
}
