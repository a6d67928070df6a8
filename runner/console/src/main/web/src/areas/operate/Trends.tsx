import { ChartColumn } from "lucide-react";
import { Link } from "react-router";
import { url, useQuery, withQuery } from "../../api";
import { Card, Empty, Facts, formatCount, formatDuration, Loaded, Page, SelectField, Table } from "../../ui";
import { BarChart } from "./BarChart";
import type { RunForms } from "./model";
import { Trouble } from "./RunTable";
import { useSettings } from "./useSettings";

interface Day {
  day: string;
  runs: number;
  failed: number;
  timed: number;
  totalMillis: number;
  longestMillis: number;
  rowsWritten: number;
  rowsRejected: number;
}

interface Trend {
  first: string;
  last: string;
  days: Day[];
}

const spans = ["2", "4", "8", "13", "26"].map((value) => ({ value, label: `${value} weeks` }));
const meanOf = (day: Day) => (day.timed ? day.totalMillis / day.timed : 0);

export default function Trends() {
  const forms = useQuery<RunForms>("/api/run-forms");
  const [settings, change] = useSettings();
  const names = forms.data?.packages.map((each) => each.packageName) ?? [];
  const { packageName = names[0], weeks = "4" } = settings;
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const trend = useQuery<Trend>(packageName ? withQuery(url`/api/trends/${packageName}`, { weeks, zone }) : null);
  return (
    <Page title="Trends">
      <Loaded query={forms}>
        {() =>
          packageName ? (
            <>
              <div className="op-filters">
                <SelectField
                  label="Package"
                  value={packageName}
                  options={[...new Set([...names, packageName])]}
                  onChange={(value) => change({ packageName: value })}
                />
                <SelectField
                  label="Over"
                  value={weeks}
                  options={spans}
                  onChange={(value) => change({ weeks: value })}
                />
              </div>
              <Loaded query={trend}>{(data) => <Charts packageName={packageName} {...data} />}</Loaded>
            </>
          ) : (
            <Empty title="There is no package yet" />
          )
        }
      </Loaded>
    </Page>
  );
}

function Charts({ packageName, first, last, days }: Trend & { packageName: string }) {
  if (!days.length)
    return (
      <Card>
        <Empty icon={ChartColumn} title={`${packageName} has not run since ${first}`} />
      </Card>
    );
  const sum = (part: (day: Day) => number) => days.reduce((total, day) => total + part(day), 0);
  const timed = sum((day) => day.timed);
  const chart = { first, last, days };
  return (
    <>
      <Card>
        <Facts
          facts={{
            Runs: formatCount(sum((day) => day.runs)),
            Failed: <Trouble count={sum((day) => day.failed)} />,
            "Mean time": timed ? formatDuration(sum((day) => day.totalMillis) / timed) : null,
            "Rows written": formatCount(sum((day) => day.rowsWritten)),
            "Rows rejected": <Trouble count={sum((day) => day.rowsRejected)} />,
          }}
        />
      </Card>
      <div className="columns">
        <Card title="Run time">
          <BarChart
            {...chart}
            label="Run time by day"
            format={formatDuration}
            solid={{ name: "Mean", of: meanOf }}
            hatched={{ name: "Longest", of: (day) => day.longestMillis }}
          />
        </Card>
        <Card title="Rows">
          <BarChart
            {...chart}
            label="Rows by day"
            format={formatCount}
            stacked
            solid={{ name: "Written", of: (day) => day.rowsWritten }}
            hatched={{ name: "Rejected", of: (day) => day.rowsRejected }}
          />
        </Card>
      </div>
      <Card
        title="By day"
        flush
        actions={<span className="op-note">Times are of runs that succeeded at the first attempt</span>}
      >
        <Table
          label="By day"
          rows={days.toReversed()}
          rowKey={({ day }) => day}
          columns={[
            {
              header: "Day",
              cell: ({ day }) => <Link to={withQuery("/runs", { packageName, from: day, to: day })}>{day}</Link>,
            },
            { header: "Runs", end: true, cell: (day) => formatCount(day.runs) },
            { header: "Failed", end: true, cell: (day) => <Trouble count={day.failed} /> },
            { header: "Mean time", end: true, cell: (day) => (day.timed ? formatDuration(meanOf(day)) : "–") },
            { header: "Longest", end: true, cell: (day) => (day.timed ? formatDuration(day.longestMillis) : "–") },
            { header: "Written", end: true, cell: (day) => formatCount(day.rowsWritten) },
            { header: "Rejected", end: true, cell: (day) => <Trouble count={day.rowsRejected} /> },
          ]}
        />
      </Card>
    </>
  );
}
