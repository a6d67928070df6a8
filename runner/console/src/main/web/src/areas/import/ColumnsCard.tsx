import { Card, Checkbox, Table, TextField } from "../../ui";
import { RowsTable, type Rows } from "../../ui/RowsTable";
import { plainName, type Choice } from "./plan";

const types = [
  "string",
  "boolean",
  "int",
  "long",
  "double",
  "decimal(12,2)",
  "date",
  "time",
  "timestamp",
  "timestamptz",
  "uuid",
];

interface ColumnsProps {
  look: Rows;
  choices: Record<string, Choice>;
  onChange: (choices: Record<string, Choice>) => void;
}

export function ColumnsCard({ look, choices, onChange }: ColumnsProps) {
  const change = (name: string, part: Choice) => onChange({ ...choices, [name]: { ...choices[name], ...part } });
  const field = (name: string, key: "type" | "format" | "to", label: string) => ({
    label: `${label} of ${name}`,
    unlabelled: true,
    disabled: choices[name]?.skip,
    value: choices[name]?.[key] ?? "",
    onChange: (value: string) => change(name, { [key]: value }),
  });
  const isTemporal = (name: string, place: number) =>
    /^(date|time)/.test(choices[name]?.type || (look.types[place] ?? ""));
  return (
    <>
      <Card title="The first rows" flush>
        <div className="import-rows">
          <RowsTable label="Preview" {...look} types={[]} />
        </div>
      </Card>
      <Card title="2. Columns" flush>
        <datalist id="types">
          {types.map((type) => (
            <option key={type} value={type} />
          ))}
        </datalist>
        <Table
          label="Columns"
          rows={look.columns}
          columns={[
            {
              header: "Copy",
              cell: (name) => (
                <Checkbox
                  label={name}
                  checked={!choices[name]?.skip}
                  onChange={(copy) => change(name, { skip: !copy })}
                />
              ),
            },
            {
              header: "Type",
              cell: (name, place) => (
                <TextField list="types" placeholder={look.types[place]} {...field(name, "type", "Type")} />
              ),
            },
            {
              header: "Date format",
              cell: (name, place) =>
                isTemporal(name, place) && <TextField placeholder="as found" {...field(name, "format", "Format")} />,
            },
            {
              header: "Into column",
              cell: (name) => <TextField placeholder={plainName(name)} {...field(name, "to", "Destination")} />,
            },
          ]}
        />
      </Card>
    </>
  );
}
