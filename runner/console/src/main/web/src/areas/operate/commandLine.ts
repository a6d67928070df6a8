/** For a POSIX shell, which takes everything between single quotes as it is. */
function quoted(word: string): string {
  return /^[\w./-][\w./:=,+@-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

export function commandLine(packageName: string, values: [string, string][]): string {
  return ["pumphouse", "run", packageName, ...values.flatMap(([name, value]) => ["--set", `${name}=${value}`])]
    .map(quoted)
    .join(" ");
}
