import type { ReactNode } from "react";

export interface Column<T> {
  header: string;
  cell: (row: T, index: number) => ReactNode;
  /** For numbers and buttons. */
  end?: boolean;
  /** Only screen readers get the header. */
  unlabelled?: boolean;
}

interface TableProps<T> {
  label: string;
  columns: Column<T>[];
  rows: readonly T[];
  rowKey?: (row: T) => string;
  /** Shown in place of a table without rows. */
  empty?: ReactNode;
}

export function Table<T>({ label, columns, rows, rowKey, empty }: TableProps<T>) {
  if (!rows.length && empty) return empty;
  return (
    <div className="table-scroll">
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, end, unlabelled }, place) => (
              <th key={place} scope="col" className={end ? "end" : undefined}>
                {unlabelled ? <span className="visually-hidden">{header}</span> : header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={rowKey?.(row) ?? index}>
              {columns.map(({ cell, end }, place) => (
                <td key={place} className={end ? "end" : undefined}>
                  {cell(row, index)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
