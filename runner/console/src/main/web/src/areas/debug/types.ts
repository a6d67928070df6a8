export interface Asked {
  name: string;
  type: string;
  file: boolean;
  fallback: string | null;
}

export interface Watch {
  name: string;
  type: string;
  value: string | null;
  problem: string | null;
}

export interface EdgePlace {
  step: string;
  node: number;
  input: number;
}

export interface Outcome {
  run?: string | null;
  status: string;
  dryRun?: boolean;
  error?: { message: string } | null;
  tables?: { connection: string; table: string; rowsWritten: number; rowsDeleted: number; rowsRejected: number }[];
  acts?: { kind: string; step: string }[];
}

export interface State {
  statuses: Record<string, string>;
  paused: { path: string; round: string; values: Watch[]; watches: Watch[] } | null;
  edges: (EdgePlace & { count: number })[];
  log: { step: string; kind: string; message: string }[];
  outcome: Outcome | null;
}

export interface Start {
  parameters: Record<string, string>;
  sample?: string;
  commit: boolean;
  sampleRows?: number;
}
