import { FileSpreadsheet, Upload } from "lucide-react";
import { useState } from "react";
import { api, useQuery, withQuery } from "../../api";
import { Button, Card, Empty, Form, formatCount, Loaded, Notice, Page, Table, TextField, Time } from "../../ui";
import { isUnderWay, Outcome, Reports, Verdict, type Receipt } from "./Receipt";
import "./send.css";

interface Question {
  name: string;
  type: string;
  required: boolean;
}

interface Desk {
  packageName: string;
  fixed: Record<string, string>;
  asked: Question[];
  uploads: Receipt[];
}

function UploadForm({ asked, onSent }: { asked: Question[]; onSent: () => void }) {
  const [file, setFile] = useState<File>();
  const [values, setValues] = useState<Record<string, string>>({});
  const [repeated, setRepeated] = useState(false);
  // A new input, since an old one does not notice a mended file of the same name.
  const [round, setRound] = useState(0);

  const send = async (again: boolean) => {
    if (!file) throw new Error("no file is chosen; choose one first");
    await file
      .slice(0, 1)
      .arrayBuffer()
      .catch(() => {
        setFile(undefined);
        setRound(round + 1);
        throw new Error("the file has changed since you chose it; choose it again");
      });
    const form = new FormData();
    Object.entries(values).forEach(([name, value]) => value && form.append(name, value));
    form.append("upload", file);
    const sent = await api.post<{ repeated: boolean }>(withQuery("/api/sender/uploads", { again }), form);
    setRepeated(sent.repeated);
    setRound(round + 1);
    if (!sent.repeated) setFile(undefined);
    onSent();
  };

  return (
    <Form submit="Send" onSubmit={() => send(false)}>
      <label className="send-target">
        {file ? <FileSpreadsheet /> : <Upload />}
        <strong>{file?.name ?? "Choose a file, or drop it here"}</strong>
        <span className="muted">
          {file ? `${formatCount(Math.ceil(file.size / 1024))} KB` : "Nothing is sent until you press Send."}
        </span>
        <input
          key={round}
          type="file"
          onChange={(event) => {
            setFile(event.target.files?.[0]);
            setRepeated(false);
          }}
        />
      </label>
      {asked.map(({ name, type, required }) => (
        <TextField
          key={name}
          label={name}
          type={type === "date" ? "date" : "text"}
          required={required}
          value={values[name] ?? ""}
          onChange={(value) => setValues({ ...values, [name]: value })}
        />
      ))}
      {repeated && (
        <Notice tone="warn" action={<Button onClick={() => send(true)}>Load it again</Button>}>
          This is the same as your last file, so it was not loaded a second time.
        </Notice>
      )}
    </Form>
  );
}

function Earlier({ uploads }: { uploads: Receipt[] }) {
  return (
    <Card title="Earlier files" flush>
      <Table
        label="Earlier files"
        rows={uploads}
        rowKey={(upload) => upload.id}
        columns={[
          { header: "File", cell: (upload) => upload.fileName },
          { header: "Sent", cell: (upload) => <Time at={upload.sent} /> },
          { header: "Result", cell: (upload) => <Verdict receipt={upload} /> },
          { header: "Loaded", end: true, cell: (upload) => formatCount(upload.rowsLoaded) },
          { header: "Rejected", end: true, cell: (upload) => formatCount(upload.rowsRejected) },
          { header: "Report", unlabelled: true, end: true, cell: (upload) => <Reports receipt={upload} /> },
        ]}
      />
    </Card>
  );
}

export default function Send() {
  const desk = useQuery<Desk>("/api/sender", (last) => (last?.uploads.some(isUnderWay) ? 500 : 15_000));
  const about = desk.data && [desk.data.packageName, ...Object.entries(desk.data.fixed).map((pair) => pair.join(" "))];
  return (
    <div className="send-page">
      <Page title="Send a file" subtitle={about?.join(" · ")}>
        <Loaded query={desk}>
          {({ asked, uploads: [last, ...earlier] }) => (
            <>
              <Card>
                <UploadForm asked={asked} onSent={desk.reload} />
              </Card>
              <div aria-live="polite">
                {last ? (
                  <Card
                    title={last.fileName}
                    actions={
                      <>
                        <span className="muted">
                          <Time at={last.sent} />
                        </span>
                        <Verdict receipt={last} />
                      </>
                    }
                  >
                    <Outcome receipt={last} />
                  </Card>
                ) : (
                  <Empty title="You have sent nothing yet">
                    Each file that you send appears here, with whether it loaded.
                  </Empty>
                )}
              </div>
              {earlier.length > 0 && <Earlier uploads={earlier} />}
            </>
          )}
        </Loaded>
      </Page>
    </div>
  );
}
