import { Save } from "lucide-react";
import { useEffect, useEffectEvent, useState } from "react";
import { useBlocker } from "react-router";
import { api, ApiError, withQuery } from "../../api";
import { Button, Dialog, toast } from "../../ui";
import type { Opened } from "./api";
import { useDesign } from "./design";
import { finishTyping } from "./forms/slot";
import type { Draft } from "./useDraft";

const unix = (text: string) => text.replaceAll("\r\n", "\n");

/** The button that saves, and the questions that keep anyone's work from being lost. */
export function Saving({ opened, draft }: { opened: Opened; draft: Draft }) {
  const { checked } = useDesign();
  const [saved, setSaved] = useState(opened);
  const [rival, setRival] = useState<{ theirs?: Opened }>();
  const dirty = draft.state.text !== unix(saved.text);
  const leaving = useBlocker(dirty);
  const { file } = opened;

  const save = async (version?: string) => {
    const edited = saved.text.includes("\r\n") ? draft.state.text.replaceAll("\n", "\r\n") : draft.state.text;
    const text = draft.state.text === unix(saved.text) ? saved.text : edited;
    try {
      setSaved(await api.put<Opened>("/api/design/file", { file, text, version }));
      setRival(undefined);
      const invalid = checked.text === draft.state.text && checked.problems.some(({ warning }) => !warning);
      if (invalid) toast("Saved as a draft. Workers keep its last valid version until it is mended.", "warn");
    } catch (failure) {
      if (ApiError.of(failure).status !== 409) return toast(`Not saved: ${ApiError.of(failure).message}.`, "bad");
      setRival({ theirs: await api.get<Opened>(withQuery("/api/design/file", { file })).catch(() => undefined) });
    }
  };

  const keyed = useEffectEvent((event: KeyboardEvent) => {
    if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
    event.preventDefault();
    finishTyping();
    void save(saved.version);
  });
  useEffect(() => {
    const stop = new AbortController();
    addEventListener("keydown", (event) => keyed(event), stop);
    if (dirty) addEventListener("beforeunload", (event) => event.preventDefault(), stop);
    return () => stop.abort();
  }, [dirty]);

  const takeTheirs = (theirs: Opened) => {
    draft.change(unix(theirs.text));
    setSaved(theirs);
    setRival(undefined);
  };
  const theirs = rival?.theirs;
  return (
    <>
      <span className="muted design-saved" role="status">
        {dirty ? "Unsaved changes" : "All saved"}
      </span>
      <Button kind="primary" icon={Save} onClick={() => save(saved.version)}>
        Save
      </Button>
      {rival && (
        <Dialog title="Someone else has changed this file" wide onClose={() => setRival(undefined)}>
          <p>{theirs ? "Yours has not been saved. This is what they changed:" : "It has been removed."}</p>
          {theirs && <Changes before={unix(saved.text)} after={unix(theirs.text)} />}
          <div className="form-actions">
            <Button onClick={() => setRival(undefined)}>Keep editing</Button>
            {theirs && <Button onClick={() => takeTheirs(theirs)}>Take theirs</Button>}
            <Button kind="danger" onClick={() => save(theirs?.version)}>
              Save mine in its place
            </Button>
          </div>
        </Dialog>
      )}
      {leaving.state === "blocked" && (
        <Dialog title="Leave without saving?" onClose={leaving.reset}>
          <p>Your changes to {file} will be lost.</p>
          <div className="form-actions">
            <Button onClick={leaving.reset}>Keep editing</Button>
            <Button kind="danger" onClick={leaving.proceed}>
              Leave
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function Changes({ before, after }: { before: string; after: string }) {
  const only = (text: string, other: string) => {
    const lines = new Set(other.split("\n"));
    return text.split("\n").flatMap((line, index) => (lines.has(line) ? [] : [`${index + 1}\t${line}\n`]));
  };
  return (
    <div className="design-changes">
      <pre className="tone-bad" aria-label="Lines removed">
        {only(before, after).map((line) => `− ${line}`)}
      </pre>
      <pre className="tone-good" aria-label="Lines added">
        {only(after, before).map((line) => `+ ${line}`)}
      </pre>
    </div>
  );
}
