import type { ListedTable, TableColumn } from "../api";

export interface Picked {
  table: ListedTable;
  alias: string;
  columns: TableColumn[];
  chosen: string[];
  /** How it joins those before it. `left` and `right` are columns as SQL names them. */
  join: { type: string; left: string; right: string };
}

/** Short for a table's name, and never a word of SQL. */
export const aliasFor = (table: ListedTable, picked: Picked[]) =>
  `${/[a-z]/i.exec(table.name.split(".").at(-1) ?? "")?.[0].toLowerCase() ?? "t"}${picked.length + 1}`;

export const references = ({ alias, columns }: Picked) =>
  columns.map(({ name, sql }) => ({ value: `${alias}.${sql}`, label: `${alias}.${name}` }));

/** The likeliest pair of columns: `customer_id` with the `id` of `customers`, or else two keys of one name. */
export function guessJoin(earlier: Picked[], added: Picked): Picked["join"] {
  const refersTo = (column: string, { table }: Picked) => {
    const stem = /^(.+?)_?id$/i.exec(column)?.[1]?.toLowerCase();
    return stem !== undefined && Boolean(table.name.toLowerCase().split(".").at(-1)?.startsWith(stem));
  };
  const pairs = earlier.flatMap((other) =>
    other.columns.flatMap((left) =>
      added.columns.map((right) => {
        const isKey =
          (/^id$/i.test(right.name) && refersTo(left.name, added)) ||
          (/^id$/i.test(left.name) && refersTo(right.name, other));
        const score = isKey ? 2 : Number(left.name === right.name && /.(id|code|key|number)$|^code$/i.test(left.name));
        return { score, left: `${other.alias}.${left.sql}`, right: `${added.alias}.${right.sql}` };
      }),
    ),
  );
  const best = pairs.filter(({ score }) => score).sort((one, other) => other.score - one.score)[0];
  return { type: "join", left: best?.left ?? "", right: best?.right ?? "" };
}

export function toSql(picked: Picked[], where: string): string {
  if (!picked.length) return "";
  const seen = new Set<string>();
  const columns = picked.flatMap(({ alias, columns, chosen }) =>
    columns
      .filter(({ name }) => chosen.includes(name))
      .map(({ name, sql }) => {
        const renamed = seen.has(name) ? ` as ${alias}_${name.replace(/\W/g, "_")}` : "";
        seen.add(name);
        return `${alias}.${sql}${renamed}`;
      }),
  );
  const sources = picked.map(({ table, alias, join }, index) =>
    index ? `${join.type} ${table.sql} ${alias} on ${join.left} = ${join.right}` : `from ${table.sql} ${alias}`,
  );
  return [`select ${columns.join(", ") || "*"}`, ...sources, ...(where.trim() ? [`where ${where}`] : [])].join("\n");
}
