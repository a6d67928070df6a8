import type { Rows } from "../../ui/RowsTable";

export interface Origin {
  sample?: string;
  settings: Record<string, string>;
  connection?: string;
  table?: string;
}

export interface Look {
  preview: Rows | null;
  parts: string[];
  partSetting: string;
  problem: string | null;
}

/** What the user has changed about a column. */
export interface Choice {
  skip?: boolean;
  type?: string;
  format?: string;
  to?: string;
}

/** A name that SQL takes without quotes. */
export const plainName = (name: string) =>
  name
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "_")
    .replace(/^_|_$/g, "") || name;

/** A column whose type is left alone is typed by its destination, or else from the whole source. */
export function mappings(look: Rows, choices: Record<string, Choice>) {
  return look.columns.flatMap((name, place) => {
    const { skip, type, format, to } = choices[name] ?? {};
    const declared = type || (format ? look.types[place] : undefined);
    return skip ? [] : [{ name, type: declared, format, to: to || plainName(name) }];
  });
}
