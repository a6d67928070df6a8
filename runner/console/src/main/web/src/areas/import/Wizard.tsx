import { useState } from "react";
import { api, useQuery } from "../../api";
import { Loaded, Notice, Page } from "../../ui";
import { ColumnsCard } from "./ColumnsCard";
import "./import.css";
import { mappings, type Choice, type Look, type Origin, type Place } from "./plan";
import { SourceCard } from "./SourceCard";
import { TargetCard } from "./TargetCard";

export default function Wizard() {
  const places = useQuery<{ connections: Place[] }>("/api/import/connections");
  const [source, setSource] = useState<{ from: Origin; name: string; look: Look }>();
  const [choices, setChoices] = useState<Record<string, Choice>>({});
  const preview = async (from: Origin, name: string) => {
    const look = await api.post<Look>("/api/import/look", from);
    setSource({ from, name, look });
    setChoices({});
  };
  return (
    <Page title="Import" subtitle="Copy a file or a table now, or keep the copy as a package.">
      <Loaded query={places}>
        {({ connections }) => (
          <>
            <SourceCard places={connections} look={source?.look} onLook={preview} />
            {source?.look.problem && <Notice tone="warn">{source.look.problem}</Notice>}
            {source && !source.look.problem && (
              <>
                <ColumnsCard look={source.look} choices={choices} onChange={setChoices} />
                <TargetCard
                  key={source.name}
                  places={connections}
                  from={source.from}
                  columns={mappings(source.look, choices)}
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
