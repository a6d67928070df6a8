import { X } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { url, useQuery, withQuery } from "../../api";
import { Button, Card, Form, formatCount, Loaded, Notice, StatusBadge, Table, TextField } from "../../ui";
import { RowsTable, type Rows } from "../../ui/RowsTable";
import type { EdgePlace, Outcome, State, Watch } from "./types";

function Values({ label, values, onRemove }: { label: string; values: Watch[]; onRemove?: (name: string) => void }) {
  return (
    <Table
      label={label}
      rows={values}
      empty={<></>}
      columns={[
        { header: label, cell: ({ name, type }) => <code title={type}>{name}</code> },
        {
          header: "Value",
          cell: ({ name, value, problem }) => (
            <div className="row">
              <span className="grow message">{value ?? <em className="muted">{problem ?? "null"}</em>}</span>
              {onRemove && <Button kind="quiet" icon={X} label={`Forget ${name}`} onClick={() => onRemove(name)} />}
            </div>
          ),
        },
      ]}
    />
  );
}

interface PausedProps {
  paused: NonNullable<State["paused"]>;
  watches: string[];
  onWatches: (watches: string[]) => void;
}

export function PausedPanel({ paused, watches, onWatches }: PausedProps) {
  const [typed, setTyped] = useState("");
  const add = () => {
    onWatches([...new Set([...watches, typed])]);
    setTyped("");
  };
  return (
    <Card title={`Paused before ${paused.path}${paused.round ? `, round ${paused.round}` : ""}`}>
      <Form submit="Watch" onSubmit={add}>
        <TextField label="Expression to watch" required value={typed} onChange={setTyped} />
      </Form>
      <Values
        label="Watch"
        values={paused.watches}
        onRemove={(gone) => onWatches(watches.filter((each) => each !== gone))}
      />
      <Values label="Variable" values={paused.values} />
    </Card>
  );
}

export function OutcomePanel({ outcome }: { outcome: Outcome }) {
  return (
    <Card title="Outcome" actions={<StatusBadge status={outcome.status} />}>
      {outcome.error && <Notice tone="bad">{outcome.error.message}</Notice>}
      {outcome.run && <Link to={url`/runs/${outcome.run}`}>Open the run in the history</Link>}
      {outcome.dryRun && <p className="muted">Nothing was committed or sent.</p>}
      {outcome.tables?.map(({ connection, table, rowsWritten, rowsDeleted, rowsRejected }) => (
        <p key={`${connection}/${table}`}>
          <code>{table}</code> would gain {formatCount(rowsWritten)} rows and lose {formatCount(rowsDeleted)}
          {rowsRejected ? `, with ${formatCount(rowsRejected)} rejected.` : "."}
        </p>
      ))}
      {outcome.acts?.map(({ kind, step }, index) => (
        <p key={index}>
          <code>{step}</code> would act outside: {kind}.
        </p>
      ))}
    </Card>
  );
}

export function LogPanel({ log }: { log: State["log"] }) {
  return (
    <Card title="Log">
      {log.map(({ step, kind, message }, index) => (
        <div key={index} className="message">
          <span className="muted">
            {step} {kind}:
          </span>{" "}
          {message}
        </div>
      ))}
    </Card>
  );
}

export function Viewer({
  session,
  place,
  count,
  onClose,
}: {
  session: string;
  place: EdgePlace;
  count: number;
  onClose: () => void;
}) {
  const { step, node, input } = place;
  const query = useQuery<Rows>(withQuery(url`/api/debug/sessions/${session}/rows`, { step, node, input }), (seen) =>
    seen && seen.rows.length >= count ? 5000 : 1000,
  );
  return (
    <Card
      flush
      title={`Rows in ${step}: ${query.data && query.data.rows.length < count ? `the first ${query.data.rows.length} of ` : ""}${formatCount(count)}`}
      actions={<Button kind="quiet" icon={X} label="Close the rows" onClick={onClose} />}
    >
      <Loaded query={query}>{(rows) => <RowsTable label="Rows on the edge" {...rows} />}</Loaded>
    </Card>
  );
}
