import { useId } from "react";

interface Series<T> {
  name: string;
  of: (day: T) => number;
}

interface Props<T> {
  label: string;
  first: string;
  last: string;
  days: T[];
  solid: Series<T>;
  hatched: Series<T>;
  /** Whether the hatched part stands on the solid one, and not behind it. */
  stacked?: boolean;
  format: (value: number) => string;
}

const [WIDTH, HEIGHT, LEFT, TOP, BASE] = [560, 230, 72, 10, 206];
const DAY_MILLIS = 86_400_000;
const MOST_LABELS = 6;

/** The least of 1, 2, 5, 10, 20 and so on that is at least this. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return ([1, 2, 5].find((step) => step * power >= value) ?? 10) * power;
}

/** A bar a day. Its two series differ in pattern, so that they need no colour. */
export function BarChart<T extends { day: string }>({
  label,
  first,
  last,
  days,
  solid,
  hatched,
  stacked,
  format,
}: Props<T>) {
  const pattern = useId();
  const placeOf = (day: string) => (Date.parse(day) - Date.parse(first)) / DAY_MILLIS;
  const count = placeOf(last) + 1;
  const slot = (WIDTH - LEFT) / count;
  const topOf = (day: T) => hatched.of(day) + (stacked ? solid.of(day) : 0);
  const highest = Math.max(1, ...days.map(topOf));
  const step = roundUp(highest / 4);
  const lines = Math.ceil(highest / step);
  const y = (value: number) => BASE - ((BASE - TOP) * value) / (lines * step);
  const labelEvery = 7 * Math.ceil(count / 7 / MOST_LABELS);
  const bar = (day: T, value: number) => ({
    x: LEFT + (placeOf(day.day) + 0.15) * slot,
    width: slot * 0.7,
    y: y(value),
    height: BASE - y(value),
  });
  const hatching = { className: "op-hatched", fill: `url(#${pattern})` };

  return (
    <>
      <svg
        className="op-chart"
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={`${label}; the table below has the figures`}
      >
        <pattern id={pattern} width="4" height="4" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width="1.3" height="4" fill="currentColor" />
        </pattern>
        {Array.from({ length: lines + 1 }, (_, line) => line * step).map((value) => (
          <g key={value}>
            <line x1={LEFT} x2={WIDTH} y1={y(value)} y2={y(value)} />
            <text x={LEFT - 6} y={y(value) + 4} textAnchor="end">
              {value ? format(value) : 0}
            </text>
          </g>
        ))}
        {Array.from({ length: Math.ceil(count / labelEvery) }, (_, index) => index * labelEvery).map((place) => (
          <g key={place} transform={`translate(${LEFT + (place + 0.5) * slot} ${BASE})`}>
            <line y2="5" />
            <text y="18" textAnchor="middle">
              {new Date(Date.parse(first) + place * DAY_MILLIS).toLocaleDateString(undefined, {
                day: "numeric",
                month: "short",
                timeZone: "UTC",
              })}
            </text>
          </g>
        ))}
        {days.map((day) => (
          <g key={day.day}>
            <title>{`${day.day}: ${[solid, hatched].map(({ name, of }) => `${name} ${format(of(day))}`).join(", ")}`}</title>
            {topOf(day) > solid.of(day) && <rect {...hatching} {...bar(day, topOf(day))} />}
            <rect className="op-solid" {...bar(day, solid.of(day))} />
          </g>
        ))}
      </svg>
      <div className="row op-legend" aria-hidden>
        <svg>
          <rect className="op-solid" width="12" height="12" />
        </svg>
        {solid.name}
        <svg>
          <rect {...hatching} width="12" height="12" />
        </svg>
        {hatched.name}
      </div>
    </>
  );
}
