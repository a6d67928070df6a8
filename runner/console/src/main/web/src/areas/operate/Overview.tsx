import { CircleCheck } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { useQuery, type Query } from "../../api";
import { Card, Empty, formatCount, Loaded, Notice, Page, type Tone } from "../../ui";
import { Arrivals, type Gathers } from "./Arrivals";
import { POLL, type RunForms, type RunList, type Standing } from "./model";
import { QueueTable } from "./QueueTable";
import { RunTable } from "./RunTable";

const SHOWN = 5;
const SLOW_POLL = 5 * POLL;

const countOf = ({ data }: Query<RunList>) => data && `${data.runs.length}${data.next ? "+" : ""}`;

export default function Overview() {
  const failed = useQuery<RunList>("/api/runs?open=true", POLL);
  const running = useQuery<RunList>("/api/runs?status=running", POLL);
  const waiting = useQuery<RunList>("/api/runs?status=waiting", POLL);
  const latest = useQuery<RunList>("/api/runs?limit=8", POLL);
  const queues = useQuery<{ queues: Standing[] }>("/api/queues", POLL);
  const arrivals = useQuery<Gathers>("/api/arrivals", SLOW_POLL);
  const forms = useQuery<RunForms>("/api/run-forms", SLOW_POLL);

  const held = queues.data?.queues.filter((queue) => queue.depth || queue.paused) ?? [];
  const queued = queues.data && formatCount(held.reduce((sum, queue) => sum + queue.depth, 0));
  const late = arrivals.data?.gathers.flatMap((gather) => gather.periods).flatMap((period) => period.late).length;

  return (
    <Page title="Overview">
      <div className="op-tiles">
        <Tile label="Failed runs" count={countOf(failed)} tone="bad" to="/runs?status=open" />
        <Tile label="Running" count={countOf(running)} tone="info" to="/runs?status=running" />
        <Tile label="Waiting out an outage" count={countOf(waiting)} tone="warn" to="/runs?status=waiting" />
        <Tile label="Messages in queues" count={queued} tone="warn" to="/queues" />
        {Boolean(arrivals.data?.gathers.length) && <Tile label="Late senders" count={late?.toString()} tone="bad" />}
      </div>
      {forms.data?.problems.map((problem) => (
        <Notice key={problem} tone="warn">
          A package is invalid: {problem}
        </Notice>
      ))}
      <Runs
        title="Failed"
        query={failed}
        to="/runs?status=open"
        most={SHOWN}
        empty={<Empty icon={CircleCheck} title="No failure needs attention" />}
      />
      {Boolean(waiting.data?.runs.length) && (
        <Runs title="Waiting out an outage" query={waiting} to="/runs?status=waiting" most={SHOWN} />
      )}
      {(held.length > 0 || queues.error) && (
        <Card title="Waiting in queues" flush>
          <Loaded query={queues}>
            {() => held.length > 0 && <QueueTable queues={held} onChange={queues.reload} />}
          </Loaded>
        </Card>
      )}
      <Arrivals query={arrivals} />
      <Runs title="Latest runs" query={latest} to="/runs" empty={<Empty title="Nothing has run yet" />} />
    </Page>
  );
}

function Tile({ label, count, tone, to }: { label: string; count?: string; tone: Tone; to?: string }) {
  const className = `card op-tile tone-${count && count !== "0" ? tone : "neutral"}`;
  const content = (
    <>
      <strong>{count ?? "–"}</strong> {label}
    </>
  );
  return to ? (
    <Link className={className} to={to}>
      {content}
    </Link>
  ) : (
    <div className={className}>{content}</div>
  );
}

function Runs({
  title,
  query,
  to,
  most,
  empty,
}: {
  title: string;
  query: Query<RunList>;
  to: string;
  most?: number;
  empty?: ReactNode;
}) {
  return (
    <Card
      title={title}
      flush
      actions={
        Boolean(query.data?.runs.length) && (
          <Link to={to} aria-label={`${title}: see all`}>
            See all
          </Link>
        )
      }
    >
      <Loaded query={query}>{({ runs }) => <RunTable label={title} runs={runs.slice(0, most)} empty={empty} />}</Loaded>
    </Card>
  );
}
