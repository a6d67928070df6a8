import { useQuery, withQuery } from "../../api";

export interface Opened {
  file: string;
  text: string;
  version: string;
}

export interface Typed {
  name: string;
  type: string;
}

export interface Problem {
  code: string;
  message: string;
  line: number;
  column: number;
  warning: boolean;
}

export interface NodeFindings {
  input: Typed[];
  outputs: { name: string; columns?: Typed[] | null }[];
}

export interface Findings {
  problems: Problem[];
  steps: { path: string; variables: Typed[]; nodes: NodeFindings[] }[];
}

export interface Connection {
  name: string;
  kind: string;
  database: boolean;
  folder: boolean;
}

export interface Vocabulary {
  connections: Connection[];
  functions: string[];
}

export interface ListedTable {
  name: string;
  sql: string;
  kind: string;
}

export interface TableColumn extends Typed {
  sql: string;
  required: boolean;
}

export const designerPath = (file: string) => withQuery("/design/edit", { file });
export const columnsPath = (connection: string, table: string) =>
  withQuery("/api/design/columns", { connection, table });

export const useTables = (connection?: string) =>
  useQuery<{ tables: ListedTable[] }>(connection ? withQuery("/api/design/tables", { connection }) : null);

export const useColumns = (connection?: string, table?: string) =>
  useQuery<{ columns: TableColumn[] }>(
    connection && table && !table.includes("${") ? columnsPath(connection, table) : null,
  );
