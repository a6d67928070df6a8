import { useState } from "react";
import { api, useQuery } from "../../api";
import { Loaded, Notice, Page } from "../../ui";
import type { Vocabulary } from "../design/api";
import { ColumnsCard } from "./ColumnsCard";
import "./import.css";
import { mappings, type Choice, type Look, type Origin } from "./plan";
import { SourceCard } from "./SourceCard";
import { TargetCard } from "./TargetCard";

export default function Wizard() {
  const places = useQuery<Vocabulary>("/api/design/vocabulary");
  const [source, setSource] = useState<{ from: Origin; name: string; look: Look; stale?: boolean }>();
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const preview = async (from: Origin, name: string) => {
    const look = await api.post<Look>("/api/import/look", from);
    setSource({ from, name, look });
    setChoices({});
  };
  // Else "Run" would copy the source that was previewed, while the form shows another.
  const outdate = () => setSource(source && { ...source, stale: true });
  const rows = !source?.stale && source?.look.preview;
  return (
    <Page title="Import" subtitle="Copy a file or a table now, or keep the copy as a package.">
      <Loaded query={places}>
        {({ connections }) => (
          <>
            <SourceCard places={connections} look={source?.look} onChange={outdate} onLook={preview} />
            {source?.look.problem && <Notice tone="warn">{source.look.problem}</Notice>}
            {source && rows && (
              <>
                <ColumnsCard look={rows} choices={choices} onChange={setChoices} />
                <TargetCard
                  key={source.name}
                  places={connections.filter(({ database, folder }) => database || folder)}
                  from={source.from}
                  columns={mappings(rows, choices)}
                  suggested={source.name}
                />
              </>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}
