const counts = new Intl.NumberFormat();
const two = (value: number) => String(value).padStart(2, "0");

export function formatCount(count: number): string {
  return counts.format(count);
}

export function formatDuration(millis: number): string {
  if (millis < 1000) return `${Math.round(millis)} ms`;
  if (millis < 60_000) return `${(millis / 1000).toFixed(1)} s`;
  const minutes = Math.floor(millis / 60_000);
  if (minutes < 60) return `${minutes} min ${Math.floor(millis / 1000) % 60} s`;
  const hours = Math.floor(minutes / 60);
  return hours < 48 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} days`;
}

/** In the browser's zone, with the year first so that no reader takes the day for the month. */
export function formatTime(instant: string): string {
  const time = new Date(instant);
  const day = `${time.getFullYear()}-${two(time.getMonth() + 1)}-${two(time.getDate())}`;
  return `${day} ${two(time.getHours())}:${two(time.getMinutes())}:${two(time.getSeconds())}`;
}

export function Time({ at }: { at: string | null | undefined }) {
  return at ? (
    <time className="nowrap" dateTime={at} title={at}>
      {formatTime(at)}
    </time>
  ) : (
    <span className="muted">–</span>
  );
}

/** Capitalises a message of the worker's, unless it begins with a name such as a file's. */
export function sentence(message: string): string {
  return message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
}
