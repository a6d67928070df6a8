import type { Query } from "../../api";
import { Card, Failure, Notice, StatusBadge, Table, Time } from "../../ui";
import { RunLink } from "./RunTable";

interface Period {
  period: string;
  status: string;
  deadline: string | null;
  run: string | null;
  late: string[];
  senders: { sender: string; status: string; run: string | null }[];
}

export interface Gathers {
  gathers: { packageName: string; periods: Period[]; problem: string | null }[];
}

const likeStatus: Record<string, string> = {
  gathered: "done",
  arrived: "done",
  "arrived late": "done",
  missing: "waiting",
  outdated: "late",
};

/** Who has loaded for each gather's newest periods. Nothing is shown if no package gathers. */
export function Arrivals({ query }: { query: Query<Gathers> }) {
  const gathers = query.data?.gathers ?? [];
  if (!gathers.length && !query.error) return null;
  const periods = gathers.flatMap(({ packageName, periods }) => periods.map((period) => ({ packageName, ...period })));
  return (
    <Card title="Arrivals" flush>
      {query.error && <Failure error={query.error} onRetry={query.reload} />}
      {gathers.map(
        ({ packageName, problem }, index) =>
          problem && (
            <Notice key={index} tone="bad">
              {packageName}: {problem}
            </Notice>
          ),
      )}
      <Table
        label="Arrivals"
        rows={periods}
        empty={query.error ? <></> : <p className="card-body muted">Nothing has arrived yet.</p>}
        columns={[
          {
            header: "Package",
            cell: ({ packageName, run }) => (
              <span className="nowrap">{run ? <RunLink id={run}>{packageName}</RunLink> : packageName}</span>
            ),
          },
          { header: "Period", cell: ({ period }) => <span className="nowrap">{period}</span> },
          {
            header: "Status",
            cell: ({ status }) => <StatusBadge status={likeStatus[status] ?? status}>{status}</StatusBadge>,
          },
          { header: "Deadline", cell: ({ deadline }) => <Time at={deadline} /> },
          {
            header: "Senders",
            cell: ({ senders }) => (
              <div className="row">
                {senders.map(({ sender, status, run }) => {
                  const badge = (
                    <StatusBadge key={sender} status={likeStatus[status] ?? status}>
                      {status === "arrived" ? sender : `${sender}: ${status}`}
                    </StatusBadge>
                  );
                  return run ? (
                    <RunLink key={sender} id={run}>
                      {badge}
                    </RunLink>
                  ) : (
                    badge
                  );
                })}
              </div>
            ),
          },
        ]}
      />
    </Card>
  );
}
