import { useQuery } from "../../api";
import { Card, Empty, Loaded, Page } from "../../ui";
import { POLL, type Standing } from "./model";
import { QueueTable } from "./QueueTable";

export default function Queues() {
  const query = useQuery<{ queues: Standing[] }>("/api/queues", POLL);
  return (
    <Page
      title="Queues"
      subtitle="Every trigger has a queue. A pause holds on all workers, and lets a running load finish."
    >
      <Card flush>
        <Loaded query={query}>
          {({ queues }) =>
            queues.length ? (
              <QueueTable queues={queues} onChange={query.reload} />
            ) : (
              <Empty title="No package has a trigger">Give one a queue, a drop or a schedule under “triggers”.</Empty>
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}
