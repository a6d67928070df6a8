import { Table } from "./Table";

export interface Rows {
  columns: string[];
  types: string[];
  rows: (string | null)[][];
}

/** Rows of data under their names and types. A null is told from empty text. */
export function RowsTable({ label, columns, types, rows }: Rows & { label: string }) {
  return (
    <Table
      label={label}
      rows={rows}
      columns={columns.map((name, place) => ({
        header: types[place] && types[place] !== "cell" ? `${name} · ${types[place]}` : name,
        cell: (row: (string | null)[]) =>
          row[place] == null ? <em className="muted">null</em> : <span className="nowrap">{row[place]}</span>,
      }))}
    />
  );
}
