import { EditorView } from "@codemirror/view";
import { X } from "lucide-react";
import { useMemo, useState } from "react";
import { api, ApiError } from "../../../api";
import { Button, Checkbox, Dialog, Failure, Notice, SelectField, TextField } from "../../../ui";
import { RowsTable, type Rows as Shown } from "../../../ui/RowsTable";
import { columnsPath, useTables, type ListedTable, type TableColumn } from "../api";
import { Code } from "../Code";
import { sqlLanguage } from "../forms/languages";
import { aliasFor, guessJoin, references, toSql, type Picked } from "./query";

interface Preview extends Shown {
  more: boolean;
}

interface QueryBuilderProps {
  connection: string;
  initial: string;
  onUse: (sql: string) => unknown;
  onClose: () => void;
}

export function QueryBuilder({ connection, initial, onUse, onClose }: QueryBuilderProps) {
  const listing = useTables(connection);
  const tables = listing.data?.tables;
  const [picked, setPicked] = useState<Picked[]>([]);
  const [where, setWhere] = useState("");
  const [sql, setSql] = useState(initial);
  const [values, setValues] = useState<Record<string, string>>({});
  const [result, setResult] = useState<{ found?: Preview; withRows?: boolean; error?: ApiError }>({});
  const language = useMemo(
    () => [sqlLanguage(tables?.map(({ name }) => name) ?? [], []), EditorView.lineWrapping],
    [tables],
  );
  const parameters = new Set(sql.replace(/'[^']*'/g, "").match(/(?<=(?<!:):)[A-Za-z_][\w.]*/g));
  const fail = (failure: unknown) => setResult({ error: ApiError.of(failure) });

  const build = (now: Picked[], condition = where) => {
    setPicked(now);
    setWhere(condition);
    setSql(toSql(now, condition));
    setResult({});
  };
  const add = async (table: ListedTable) => {
    const { columns } = await api.get<{ columns: TableColumn[] }>(columnsPath(connection, table.name));
    const added = {
      table,
      alias: aliasFor(table, picked),
      columns,
      chosen: [],
      join: { type: "", left: "", right: "" },
    };
    build([...picked, { ...added, join: guessJoin(picked, added) }]);
  };
  const ask = (preview: boolean) =>
    api
      .post<Preview>("/api/design/query", { connection, sql, values, preview })
      .then((found) => setResult({ found, withRows: preview }), fail);

  return (
    <Dialog title={`Query on ${connection}`} wide onClose={onClose}>
      {listing.error && <Failure error={listing.error} onRetry={listing.reload} />}
      <div className="design-tables">
        {picked.map((each, index) => (
          <PickedTable
            key={each.alias}
            picked={each}
            earlier={picked.slice(0, index)}
            onChange={(now) => build(picked.with(index, now))}
            onRemove={index === picked.length - 1 ? () => build(picked.slice(0, -1)) : undefined}
          />
        ))}
        <SelectField
          label={picked.length ? "Join a table" : "Pick a table"}
          hint={!picked.length && sql ? "Picking one starts the query anew." : undefined}
          value=""
          options={["", ...(tables ?? []).map(({ name }) => name)]}
          onChange={(name) => tables?.filter((table) => table.name === name).forEach((table) => add(table).catch(fail))}
        />
      </div>
      {picked.length > 0 && <TextField label="Where" value={where} onChange={(typed) => build(picked, typed)} />}
      <Code label="SQL" value={sql} onChange={setSql} extensions={language} tall />
      <div className="row">
        {[...parameters].map((name) => (
          <TextField
            key={name}
            label={`Try :${name} as`}
            value={values[name] ?? ""}
            onChange={(value) => setValues({ ...values, [name]: value })}
          />
        ))}
      </div>
      {result.error && <Failure error={result.error} />}
      {result.found && (result.withRows ? <Rows {...result.found} /> : <Parsed {...result.found} />)}
      <div className="form-actions">
        <Button disabled={!sql} onClick={() => ask(false)}>
          Parse
        </Button>
        <Button disabled={!sql} onClick={() => ask(true)}>
          Preview
        </Button>
        <Button
          kind="primary"
          disabled={!sql}
          onClick={() => {
            onUse(sql);
            onClose();
          }}
        >
          Use this query
        </Button>
      </div>
    </Dialog>
  );
}

interface PickedTableProps {
  picked: Picked;
  earlier: Picked[];
  onChange: (picked: Picked) => void;
  onRemove?: () => void;
}

function PickedTable({ picked, earlier, onChange, onRemove }: PickedTableProps) {
  const { table, alias, columns, chosen, join } = picked;
  const part = (key: keyof Picked["join"], label: string, options: (string | { value: string; label: string })[]) => (
    <SelectField
      label={`${label} of ${table.name}`}
      unlabelled
      value={join[key]}
      options={options}
      onChange={(value) => onChange({ ...picked, join: { ...join, [key]: value } })}
    />
  );
  return (
    <section aria-label={table.name}>
      <header className="design-line">
        <strong className="grow truncate">
          {table.name} <span className="muted">{alias}</span>
        </strong>
        {onRemove && <Button kind="quiet" icon={X} label={`Remove ${table.name}`} onClick={onRemove} />}
      </header>
      <div className="design-table-columns">
        {columns.map(({ name }) => (
          <Checkbox
            key={name}
            label={name}
            checked={chosen.includes(name)}
            onChange={(on) =>
              onChange({ ...picked, chosen: on ? [...chosen, name] : chosen.filter((it) => it !== name) })
            }
          />
        ))}
      </div>
      {earlier.length > 0 && (
        <>
          {part("type", "Join", ["join", "left join", "right join"])}
          <span className="hint">on</span>
          {part("left", "Partner", ["", ...earlier.flatMap(references)])}
          <span className="hint">equal to</span>
          {part("right", "Key", ["", ...references(picked)])}
        </>
      )}
    </section>
  );
}

function Parsed({ columns, types }: Preview) {
  return (
    <Notice tone="good">The query gives {columns.map((name, place) => `${name} (${types[place]})`).join(", ")}.</Notice>
  );
}

function Rows({ columns, types, rows, more }: Preview) {
  return (
    <>
      <div className="design-rows">
        <RowsTable label="Preview" {...{ columns, types, rows }} />
      </div>
      <div className="hint">{`${more ? "The first " : ""}${rows.length} ${rows.length === 1 ? "row" : "rows"}`}</div>
    </>
  );
}
